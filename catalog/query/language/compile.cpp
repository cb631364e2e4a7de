#include "catalog/query/language/compile.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <format>
#include <map>
#include <ranges>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/query/language/binder.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

using enum ColumnType;
using Operation = Expression::Operation;

std::vector<Item> parse_items(std::span<const std::string> texts, std::string_view part) {
  std::vector<Item> items;
  for (const std::string& text : texts) {
    const Item& item = items.emplace_back(parse_item(text, part));
    if (item.then && part != "measures") item.then->refuse("THEN belongs in a measure");
  }
  return items;
}

// A column may be given by its bare name, whatever is in that.
std::vector<std::string> with_names_quoted(std::vector<std::string> texts, const Dataset& dataset) {
  for (std::string& text : texts) {
    if (column_called(dataset.columns, text) != nullptr) text = enclosed(text);
  }
  return texts;
}

bool is_constant(const Expression& value) {
  return value.operation != Operation::column && std::ranges::all_of(value.arguments, is_constant);
}

Term add_field(Plan& plan, const std::string& alias, const Term& term) {
  plan.fields.push_back({alias + std::to_string(plan.fields.size() + 1),
                         term.is_null ? term.as(term.type).value : term.value});
  return term.seen_as(alias, plan.fields.back().name);
}

// The two plans below a summary: one works out values for each row, and one gathers them.
class Grouping {
 public:
  Grouping(Plan rows, const Binder& of_rows) : rows_(std::move(rows)), of_rows_(of_rows) {}

  void add_key(const Syntax& syntax) {
    const Term value = add_field(rows_, "r", of_rows_.bind(syntax));
    groups_.group_by.push_back(value.value);
    known_.emplace_back(syntax, add_field(groups_, "g", value)).second.is_repeated = false;
  }

  std::optional<Term> find(const Syntax& syntax) {
    const auto known =
        std::ranges::find_if(known_, [&](const auto& each) { return each.first.means(syntax); });
    if (known != known_.end()) return known->second;
    if (syntax.form == Syntax::Form::column)
      syntax.refuse(of_rows_.bind(syntax).name +
                    " is not in group_by, and so needs a function such as sum or max");
    const auto term = syntax.form == Syntax::Form::call ? aggregate(syntax) : std::nullopt;
    if (term) known_.emplace_back(syntax, *term);
    return term;
  }

  Term size() { return over_rows({Operation::count_rows}, {}, {integer}); }

  Relation relation() && {
    if (rows_.fields.empty()) add_field(rows_, "r", Term{Expression::of(1)});

    groups_.from = std::move(rows_).as("r");
    return std::move(groups_).as("g");
  }

  bool adds_repeated_rows = false;

 private:
  Term over_rows(Expression function, const Term& value, SqlType type) {
    Term term{.value = std::move(function), .type = type};
    if (term.value.operation != Operation::count_rows)
      term.value.arguments = {add_field(rows_, "r", value).value};
    if (term.value.operation == Operation::call || term.value.operation == Operation::sum)
      term.origins = value.origins;
    return add_field(groups_, "g", term);
  }

  std::optional<Term> aggregate(const Syntax& call) {
    if (call.calls("count") && call.arguments.empty()) return size();
    const bool needs_numbers =
        call.calls_one_of({"sum", "avg", "average", "mean", "stddev", "variance"});
    if (!needs_numbers && !call.calls_one_of({"count", "count_distinct", "min", "max"}))
      return std::nullopt;
    count_arguments(call, 1, 1);
    const Term value =
        needs_numbers ? of_rows_.number(call.arguments[0]) : of_rows_.bind(call.arguments[0]);
    adds_repeated_rows |= needs_numbers && value.is_repeated;
    if (call.calls("count_distinct") && is_constant(value.value)) {
      // Trino can count a constant several times.
      Term count = over_rows({Operation::count}, value, {integer});
      count.value = {Operation::choice,
                     {Expression::call(">", {count.value, Expression::of(0)}), Expression::of(1),
                      Expression::of(0)}};
      return count;
    }
    if (call.calls_one_of({"count", "count_distinct"}))
      return over_rows({call.calls("count") ? Operation::count : Operation::count_distinct}, value,
                       {integer});
    if (value.type.type == boolean || value.type.type == binary)
      call.refuse(std::format("{} has no {}", name_of(value.type.type), call.name));
    if (call.calls_one_of({"min", "max"}))
      return over_rows(Expression::call(call.name), value, value.type);
    if (call.calls_one_of({"stddev", "variance"}))
      return over_rows(Expression::call(call.name), value.as({float_}), {float_});
    const bool is_float = value.type.type == float_;
    const Term sum = over_rows({Operation::sum}, is_float ? value.as({float_}) : value,
                               {.type = is_float ? float_ : decimal, .scale = value.type.scale});
    return call.calls("sum")
               ? sum
               : arithmetic("/", sum, over_rows({Operation::count}, value, {integer}));
  }

  Plan rows_;
  Plan groups_;
  const Binder& of_rows_;
  std::vector<std::pair<Syntax, Term>> known_;
};

class Compiler {
 public:
  Compiler(const Query& query, const Dataset& dataset)
      : query_(query), dataset_(dataset), of_rows_(dataset.columns) {}

  Compiled run() && {
    Plan rows = dataset_.source;
    if (!query_.filter.empty())
      rows.filter = of_rows_.condition(parse_expression(query_.filter, "filter")).value;
    result_.matching = rows;
    result_.matching.fields = {{"n", {Operation::count_rows}}};
    if (query_.summarizes()) {
      summarize(std::move(rows));
    } else {
      choose(std::move(rows));
    }
    if (query_.limit != 0) result_.plan.limit = std::min<std::uint64_t>(query_.limit, INT64_MAX);
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::vector<Item> items(const std::vector<std::string>& texts,
                                        std::string_view part) const {
    return parse_items(with_names_quoted(texts, dataset_), part);
  }

  void show(Term term, const std::string& name) {
    if (name.empty()) throw Invalid("a column of the result has an empty name");
    if (!names_.insert(boost::to_lower_copy(name)).second)
      throw Invalid("two columns of the result are called " + name + "; rename one with AS");
    if (term.is_null) term = term.as(term.type);
    term.name = name;
    term.expected.reset();
    add_field(result_.plan, "c",
              term.type.type == boolean ? Term::call("shown_truth", {}, {term}) : term);
    result_.columns.push_back(std::move(term));
  }

  [[nodiscard]] std::optional<Term> shown(const Syntax& syntax) const {
    const Term* found =
        syntax.form == Syntax::Form::column ? column_called(result_.columns, syntax.name) : nullptr;
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }

  void sort(const Binder& binder) {
    for (const Item& item : items(query_.order_by, "order_by")) {
      const auto place = item.value.whole_number();
      if (place && (*place < 1 || *place > std::ssize(result_.columns)))
        item.value.refuse("the result has no such column");
      const Term term = place ? result_.columns[*place - 1] : binder.bind(item.value);
      // SQL takes a number here for a place, and refuses other constants.
      if (!is_constant(term.value)) result_.plan.order_by.emplace_back(term.value, item.descending);
    }
  }

  void choose(Plan rows) {
    result_.plan = std::move(rows);
    for (const Item& item : items(query_.columns, "columns"))
      show(of_rows_.bind(item.value), item.name);
    for (const Term& column : query_.columns.empty() ? dataset_.columns : std::span<const Term>())
      show(checked_column(column), column.name);
    sort(Binder(dataset_.columns, [this](const Syntax& syntax) { return shown(syntax); }));
  }

  [[nodiscard]] std::vector<Item> keys() const {
    if (!query_.distinct || !query_.group_by.empty()) return items(query_.group_by, "group_by");
    const auto all =
        std::ranges::to<std::vector>(dataset_.columns | std::views::transform(&Term::name));
    return items(query_.columns.empty() ? all : query_.columns, "columns");
  }

  void summarize(Plan rows) {
    Grouping grouping(std::move(rows), of_rows_);
    const Binder of_groups({}, [&](const Syntax& syntax) { return grouping.find(syntax); });
    for (const Item& key : keys()) {
      grouping.add_key(result_.keys.emplace_back(key.value));
      show(of_groups.bind(key.value), key.name);
    }
    for (const Item& item : items(query_.columns, "columns")) {
      if (column_called(result_.columns, item.name) == nullptr)
        show(of_groups.bind(item.value), item.name);
    }
    for (const Item& item : parse_items(query_.measures, "measures")) measure(item, of_groups);
    if (result_.columns.empty()) throw Invalid("having needs group_by or measures");
    const Binder of_result({}, [&](const Syntax& syntax) {
      return shown(syntax).or_else([&] { return grouping.find(syntax); });
    });
    if (!query_.having.empty())
      result_.plan.filter = of_result.condition(parse_expression(query_.having, "having")).value;
    sort(of_result);
    for (const Term& key : result_.columns | std::views::take(result_.keys.size()))
      result_.plan.order_by.emplace_back(key.value);
    if (grouping.adds_repeated_rows)
      result_.warnings.emplace_back(
          "a join repeats the rows that a sum or an average is taken over, so some count more than "
          "once");
    const Term size = grouping.size();
    if (query_.having.empty()) result_.group_size = size.value;
    result_.plan.from = std::move(grouping).relation();
  }

  void measure(const Item& item, const Binder& of_groups) {
    if (!item.then) return show(of_groups.bind(item.value), item.name);
    if (result_.keys.empty())
      item.then->refuse(
          "THEN needs a grouped or binned axis: put a column, a date bucket or a bin first in "
          "group_by");
    if (!query_.order_by.empty())
      item.then->refuse("with THEN, the rows come in the order of the axis; leave out order_by");
    result_.afterwards.emplace_back(result_.columns.size(), *item.then);
    show(of_groups.number(item.value), item.name);
  }

  const Query& query_;
  const Dataset& dataset_;
  Binder of_rows_;
  Compiled result_;
  std::set<std::string> names_;
};

}  // namespace

Dataset Compiled::dataset() const {
  if (!afterwards.empty())
    afterwards[0].then.refuse("a view cannot hold THEN; save it as a filter");
  Dataset above{{.from = Plan(plan).as("v")}};
  for (const auto [column, field] : std::views::zip(columns, plan.fields))
    above.columns.push_back(column.seen_as("v", field.name));
  return above;
}

Compiled compile(const Query& query, const Dataset& dataset) {
  return Compiler(query, dataset).run();
}

Dataset appended(std::span<const Dataset> inputs) {
  if (inputs.size() == 1) return inputs[0];
  std::vector<std::vector<Term>> cells;  // By column, then by input.
  std::vector<std::string> names;
  std::map<std::string, std::size_t> places;
  for (const auto [index, input] : std::views::enumerate(inputs)) {
    for (const Term& column : input.columns) {
      const auto [place, is_new] =
          places.try_emplace(boost::to_lower_copy(column.name), names.size());
      if (is_new) {
        names.push_back(column.name);
        cells.emplace_back(inputs.size(), Term::null());
      }
      cells[place->second][index] = checked_column(column);
    }
  }
  auto plans = std::ranges::to<std::vector>(inputs | std::views::transform(&Dataset::source));
  Dataset all;
  for (const auto [name, terms] : std::views::zip(names, cells)) {
    const auto type = common_type(terms);
    if (!type)
      throw Invalid("the inputs have types for " + name +
                    " that do not go together; map their columns by hand");
    for (auto [plan, term] : std::views::zip(plans, terms))
      add_field(plan, "u", term.is_null || term.type.type != type->type ? term.as(*type) : term);
    all.columns.push_back(Term::call("", *type, terms).seen_as("u", plans[0].fields.back().name));
    all.columns.back().name = name;
  }
  plans[0].appended = {plans.begin() + 1, plans.end()};
  all.source.from = std::move(plans[0]).as("u");
  return all;
}

}  // namespace dovetail::catalog
