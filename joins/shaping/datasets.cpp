#include "joins/shaping/datasets.h"

#include <algorithm>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/query/engine.h"
#include "joins/objects/joined.h"

namespace dovetail::joins {
namespace {

using catalog::Dataset;
using catalog::Term;

constexpr std::size_t most_expanded = 500;

bool is_unique(const Joined& object, const catalog::MemberKey& key,
               const catalog::KeyMeasure* measure) {
  if (measure != nullptr) return measure->selectivity.high >= 1;
  return std::ranges::any_of(key.columns, [&](const std::string& column) {
    return object.table(key.alias).column(column).uniqueness != catalog::Uniqueness::repeats;
  });
}

// Its rows repeat if any join, followed away from it, can find several partners.
bool is_repeated(const Joined& object,
                 std::span<const std::optional<catalog::JoinMeasure>> measures,
                 const std::string& alias) {
  std::vector<std::string> reached{alias};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const auto [join, measure] : std::views::zip(object.graph.joins, measures)) {
      const bool is_forward = join.from.alias == reached[next];
      const catalog::MemberKey& far = is_forward ? join.to : join.from;
      if ((!is_forward && join.to.alias != reached[next]) ||
          std::ranges::contains(reached, far.alias))
        continue;
      if (!is_unique(object, far, !measure ? nullptr : is_forward ? &measure->to : &measure->from))
        return true;
      reached.push_back(far.alias);
    }
  }
  return false;
}

}  // namespace

Dataset Datasets::of(access::ResourceId id) {
  if (++expanded_ > most_expanded)
    throw catalog::Invalid("it is made from more than 500 views and tables");
  Dataset dataset;
  if (const auto table = recipe_.tables.find(id); table != recipe_.tables.end()) {
    dataset.source.from = {catalog::Session::name_of(id), "t"};
    for (const catalog::ColumnProfile& column : table->second.tagged.profile.columns)
      dataset.columns.push_back(Term::of("t", column));
    if (dataset.columns.empty()) throw catalog::Conflict("it has no columns");
  } else {
    dataset = recipe_.objects.contains(id) ? of_object(recipe_.objects.at(id))
                                           : of_derivation(recipe_.derivations.at(id));
  }
  for (Term& column : dataset.columns) column.origins = {{id, column.name}};
  return dataset;
}

Dataset Datasets::of_object(const catalog::Recipe::Object& object) const {
  const Joined joined{object.graph, recipe_.tables};
  Dataset dataset{joined.plan({}, catalog::Session::name_of)};
  for (const catalog::ObjectColumn& column : joined.columns()) {
    Term& term = dataset.columns.emplace_back(
        Term::of(column.alias, joined.table(column.alias).column(column.column)));
    term.name = column.name;
    term.is_repeated = is_repeated(joined, object.measures, column.alias);
  }
  return dataset;
}

Dataset Datasets::of_derivation(const catalog::Derivation& definition) try {
  const catalog::Compiled compiled = compile(definition.query, appended(inputs_of(definition)));
  warnings.append_range(compiled.warnings);
  return compiled.dataset();
} catch (const catalog::Invalid& fault) {
  throw catalog::Conflict(std::string("a saved definition no longer fits its inputs: ") +
                          fault.what());
}

std::vector<Dataset> Datasets::inputs_of(const catalog::Derivation& definition) {
  std::vector<Dataset> inputs;
  for (const catalog::DerivationInput& input : definition.inputs) {
    Dataset dataset = of(input.resource);
    for (Term& column : dataset.columns) {
      const auto saved = std::ranges::find(input.basis, column.name, &catalog::TypedName::name);
      if (saved != input.basis.end()) column.expected = saved->type;
    }
    inputs.push_back(input.selection == catalog::Query()
                         ? std::move(dataset)
                         : compile(input.selection, dataset).dataset());
  }
  return inputs;
}

void Datasets::settle(catalog::Derivation& definition) {
  for (catalog::DerivationInput& input : definition.inputs) {
    input.basis.clear();
    const Dataset dataset = Datasets(recipe_).of(input.resource);
    for (const Term& column : dataset.columns)
      input.basis.emplace_back(column.name, column.type.type);
  }
}

std::vector<access::ResourceId> input_ids(const catalog::Derivation& definition) {
  return std::ranges::to<std::vector>(definition.inputs |
                                      std::views::transform(&catalog::DerivationInput::resource));
}

}  // namespace dovetail::joins
