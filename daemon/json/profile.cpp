#include "daemon/json/profile.h"

#include <ranges>
#include "daemon/json/documents.h"

namespace dovetail::daemon {
namespace {

using catalog::ColumnType;

void write_count_members(JsonWriter& json, const catalog::Count& count) {
  json.member("count", count.value);
  if (count.exact()) return;
  json.member("low", count.low);
  json.member("high", count.high);
}

void write_counted(JsonWriter& json, ColumnType type, const std::vector<catalog::ValueCount>& all) {
  json.objects(all, [&](const catalog::ValueCount& counted) {
    write_cell(json.key("value"), type, counted.value);
    write_count_members(json, counted.count);
  });
}

void write_count_members(JsonWriter& json, const catalog::ColumnProfile& column) {
  json.member("filled", column.filled);
  json.member("nulls", column.nulls);
  json.member("blanks", column.blanks);
  json.key("distinct").object([&] {
    json.member("value", column.distinct.value);
    json.member("exact", column.distinct.exact());
    json.member("low", column.distinct.low);
    json.member("high", column.distinct.high);
  });
  json.member("selectivity", column.selectivity());
  json.member("uniqueness", column.uniqueness);
}

void write_number_members(JsonWriter& json, const catalog::NumberSummary& numbers) {
  write_cell(json.key("sum"), ColumnType::decimal, numbers.sum);
  json.member("mean", numbers.mean);
  json.member("variance", numbers.variance);
  json.member("stddev", numbers.stddev);
  json.member("zeros", numbers.zeros);
  json.member("negatives", numbers.negatives);
  json.member("nans", numbers.nans);
  json.member("infinities", numbers.infinities);
}

void write_distribution(JsonWriter& json, ColumnType type, const catalog::Distribution& spread) {
  json.object([&] {
    json.member("exact", spread.exact);
    json.key("quantiles").objects(spread.quantiles, [&](const catalog::Quantile& quantile) {
      json.member("rank", quantile.rank);
      write_cell(json.key("value"), type, quantile.value);
      if (quantile.low == quantile.high) return;
      write_cell(json.key("low"), type, quantile.low);
      write_cell(json.key("high"), type, quantile.high);
    });
    json.key("histogram").objects(spread.histogram, [&](const catalog::Bin& bin) {
      write_cell(json.key("from"), type, bin.from);
      write_cell(json.key("to"), type, bin.to);
      write_count_members(json, bin.count);
    });
  });
}

void write_lengths(JsonWriter& json, const catalog::Lengths& lengths) {
  json.object([&] {
    json.member("min", lengths.min);
    json.member("max", lengths.max);
    json.member("mean", lengths.mean);
  });
}

void write_near_type(JsonWriter& json, const catalog::NearType& near) {
  json.object([&] {
    json.member("type", near.type);
    json.member("misfits", near.misfits);
    json.key("examples").array(near.examples);
  });
}

void write_column_members(JsonWriter& json, const catalog::ColumnProfile& column,
                          const std::vector<catalog::ColumnTag>& tags) {
  const ColumnType type = column.masked ? ColumnType::text : column.type;
  json.member("name", column.name);
  json.member("type", column.type);
  if (column.masked) json.member("masked", true);
  json.key("tags").objects(tags, [&](const catalog::ColumnTag& tag) { write_members(json, tag); });
  write_count_members(json, column);
  write_cell(json.key("min"), type, column.min);
  write_cell(json.key("max"), type, column.max);
  if (column.numbers) write_number_members(json, *column.numbers);
  if (column.lengths) write_lengths(json.key("lengths"), *column.lengths);
  if (column.near_type) write_near_type(json.key("near_type"), *column.near_type);
  write_counted(json.key("top_values"), type, column.top_values);
  write_counted(json.key("shapes"), ColumnType::text, column.shapes);
  json.key("sample").array(column.sample,
                           [&](const auto& value) { write_cell(json, type, value); });
  if (column.distribution) write_distribution(json.key("distribution"), type, *column.distribution);
}

void write_dialect(JsonWriter& json, const catalog::Dialect& dialect) {
  json.object([&] {
    // A sheet has none.
    if (dialect.delimiter != 0) {
      const auto character = [](const char& c) { return std::string_view(&c, c > 0 ? 1 : 0); };
      json.member("delimiter", character(dialect.delimiter));
      json.member("quote", character(dialect.quote));
      json.member("escape", character(dialect.escape));
      json.member("encoding", dialect.encoding);
    }
    json.member("header", dialect.header);
    json.member("preamble_rows", dialect.preamble_rows);
    json.member("footer_rows", dialect.footer_rows);
  });
}

void write_reading_members(JsonWriter& json, const catalog::Reading& reading) {
  json.member("bytes", reading.bytes);
  if (reading.dialect) write_dialect(json.key("dialect"), *reading.dialect);
  if (reading.is_approximate) json.member("approximate", true);
  if (reading.header_in_doubt) json.member("header_in_doubt", true);
  json.member("rejected_rows", reading.rejected_rows);
  json.key("rejections").objects(reading.rejections, [&](const catalog::Rejection& rejection) {
    json.member("line", rejection.line);
    json.member("reason", rejection.reason);
  });
  json.key("warnings").array(reading.warnings);
  if (reading.notations.empty()) return;
  json.key("notations").objects(reading.notations, [&](const catalog::ColumnNotation& each) {
    json.member("column", each.column);
    json.member("notation", each.notation);
    if (!each.unit.empty()) json.member("unit", each.unit);
  });
}

}  // namespace

void write_profile_members(JsonWriter& json, const catalog::TaggedProfile& tagged) {
  const catalog::Profile& profile = tagged.profile;
  json.member("stale", tagged.stale);
  json.member("rows", profile.rows);
  write_reading_members(json, profile.reading);
  json.key("keys").objects(profile.keys, [&](const catalog::CandidateKey& key) {
    json.key("columns").array(key.columns);
    json.member("exact", key.exact);
  });
  json.key("columns").objects(std::views::zip(profile.columns, tagged.tags), [&](const auto& pair) {
    write_column_members(json, std::get<0>(pair), std::get<1>(pair));
  });
}

}  // namespace dovetail::daemon
