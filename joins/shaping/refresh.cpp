#include "joins/shaping/refresh.h"

#include <arrow/type.h>
#include <fcntl.h>
#include <boost/scope/unique_fd.hpp>
#include <format>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/query/stage.h"
#include "catalog/values/text.h"
#include "joins/shaping/datasets.h"
#include "joins/shaping/inquiry.h"

namespace dovetail::joins {
namespace {

using Mark = std::optional<std::string>;  // As a constant of the language.

Mark greatest(const std::string& column, const catalog::Dataset& input,
              const catalog::Recipe& recipe, catalog::Engine& engine, const std::stop_token& stop) {
  Inquiry inquiry(recipe, input, {.measures = {"max(" + column + ')'}}, engine, stop);
  const Mark value = inquiry.rows(1).at(0).at(0);
  return value && !is_numeric(inquiry.types()[0].type) ? catalog::enclosed(*value, '\'') : value;
}

// Rows that arrive while it runs are left for the next time. Those without a value come once.
std::string between(const std::string& column, const Mark* last, const Mark& next) {
  const std::string below = next ? std::format("{} <= {}", column, *next) : "false";
  if (last == nullptr) return std::format("{} or {} is null", below, column);
  return *last ? std::format("{} and {} > {}", below, column, **last) : below;
}

}  // namespace

catalog::Extract refresh(const catalog::Derivation& definition, const catalog::Recipe& inputs,
                         const std::optional<catalog::Extract>& before,
                         const std::filesystem::path& file, catalog::Engine& engine,
                         const std::stop_token& stop) {
  catalog::Extract extract{file.parent_path(), file.filename()};
  std::vector<catalog::Dataset> datasets = Datasets(inputs).inputs_of(definition);
  const bool goes_on = before && !definition.watermark.empty();
  const std::string column = catalog::enclosed(definition.watermark);
  for (catalog::Dataset& input :
       definition.watermark.empty() ? std::span<catalog::Dataset>() : datasets) {
    const Mark* last = goes_on ? &before->marks.at(extract.marks.size()) : nullptr;
    if (last != nullptr && *last)
      input = compile({.filter = column + " >= " + **last}, input).dataset();
    const Mark next = greatest(column, input, inputs, engine, stop);
    input = compile({.filter = between(column, last, next)}, input).dataset();
    extract.marks.push_back(next || last == nullptr ? next : *last);
  }
  Inquiry inquiry(inputs, appended(datasets), definition.query, engine, stop);
  extract.read_at = inquiry.read_at();
  const auto folder = catalog::connect(extract.folder);
  std::vector<std::function<std::unique_ptr<catalog::Reader>()>> parts;
  if (goes_on)
    parts.emplace_back([&] {
      auto reader = catalog::connect(before->folder)->open(before->file, {});
      if (reader->schema()->field_names() != inquiry.names())
        throw catalog::Conflict("its columns have changed; refresh it in full");
      return reader;
    });
  parts.emplace_back([&] { return inquiry.reader(); });
  write_parquet(parts, inquiry.names(), inquiry.types(), file, stop);
  if (const boost::scope::unique_fd written(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
      fdatasync(written.get()) != 0)
    throw catalog::Failure("the extract cannot be written");
  extract.fingerprint = folder->fingerprint(extract.file);
  return extract;
}

void check_watermark(const catalog::Derivation& definition,
                     std::span<const catalog::Dataset> inputs) {
  if (definition.watermark.empty()) return;
  if (!definition.is_stored || definition.query.summarizes() || definition.query.limit != 0)
    throw catalog::Invalid("a watermark is for what is stored, without a summary or a limit");
  for (const catalog::Dataset& input : inputs) {
    const catalog::Term* column = catalog::column_called(input.columns, definition.watermark);
    if (column == nullptr || (!is_numeric(column->type.type) && !is_temporal(column->type.type)))
      throw catalog::Invalid("the watermark must be a column of numbers or dates in every input");
  }
}

}  // namespace dovetail::joins
