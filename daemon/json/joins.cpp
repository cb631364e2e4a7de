#include "daemon/json/documents.h"

namespace dovetail::daemon {
namespace {

void write_side(JsonWriter& json, const catalog::NamedSide& side, std::string_view alias = {}) {
  json.object([&] {
    json.member("source", side.source);
    json.member("resource", side.resource);
    json.member("resource_id", id_text(side.id));
    if (!alias.empty()) json.member("alias", alias);
    json.key("columns").array(side.columns);
  });
}

void write_overlap(JsonWriter& json, const catalog::Overlap& overlap) {
  json.object([&] {
    json.member("from", overlap.from);
    json.member("to", overlap.to);
  });
}

void write_stats_members(JsonWriter& json, const catalog::JoinStats& stats) {
  json.member("cardinality", stats.cardinality);
  write_overlap(json.key("overlap"), stats.overlap);
  write_overlap(json.key("row_overlap"), stats.row_overlap);
  json.member("exact", stats.exact);
  if (stats.orphans) json.member("orphans", stats.orphans);
}

void write_judgement(JsonWriter& json, const catalog::Join& join) {
  json.member("kind", join.kind);
  json.member("origin", join.origin);
  json.member("state", join.state);
  json.member("confidence", join.confidence);
  json.key("evidence").array(join.evidence);
}

void write_inferred_stats(JsonWriter& json, const catalog::JoinStats& stats) {
  if (stats.known) json.key("stats").object([&] { write_stats_members(json, stats); });
}

// A count or a share.
void write_bounded(JsonWriter& json, const auto& figure) {
  json.object([&] {
    json.member("value", figure.value);
    json.member("exact", figure.low == figure.high);
    json.member("low", figure.low);
    json.member("high", figure.high);
  });
}

void write_key(JsonWriter& json, const catalog::KeyMeasure& key) {
  json.object([&] {
    json.member("rows", key.rows);
    write_bounded(json.key("nulls"), key.nulls);
    write_bounded(json.key("distinct"), key.distinct);
    write_bounded(json.key("orphans"), key.orphans);
    write_bounded(json.key("selectivity"), key.selectivity);
    write_bounded(json.key("overlap"), key.overlap);
    write_bounded(json.key("row_overlap"), key.row_overlap);
  });
}

void write_measure(JsonWriter& json, const catalog::JoinMeasure& measure) {
  const auto& [from, to] = std::tie(measure.from, measure.to);
  json.object([&] {
    write_stats_members(json, {measure.cardinality,
                               {from.overlap.value, to.overlap.value},
                               {from.row_overlap.value, to.row_overlap.value},
                               measure.exact});
    write_bounded(json.key("result_rows"), measure.result_rows);
    write_key(json.key("from"), from);
    write_key(json.key("to"), to);
    if (!measure.effect) return;
    json.key("effect").object([&] {
      json.member("rows_before", measure.effect->rows_before);
      json.member("rows_after", measure.effect->rows_after);
      json.member("base_rows_dropped", measure.effect->base_rows_dropped);
      json.member("multiplies", measure.effect->multiplies);
    });
  });
}

}  // namespace

void write(JsonWriter& json, const catalog::JoinView& view, const catalog::Gate& gate) {
  const catalog::JoinFacts* facts = gate.peek(view.facts);
  json.object([&] {
    if (facts != nullptr) json.member("id", id_text(view.id));
    write_side(json.key("from"), facts != nullptr ? facts->from : view.sides[0]);
    write_side(json.key("to"), facts != nullptr ? facts->to : view.sides[1]);
    if (facts == nullptr) return;
    write_judgement(json, facts->join);
    write_inferred_stats(json, facts->join.stats);
  });
}

void write(JsonWriter& json, const catalog::ObjectJoinView& view, const catalog::Gate& gate) {
  const catalog::ObjectJoinFacts* facts = gate.peek(view.facts);
  json.object([&] {
    write_side(json.key("from"), view.from, view.join.from.alias);
    write_side(json.key("to"), view.to, view.join.to.alias);
    json.member("type", view.join.type);
    if (facts == nullptr) return;
    const catalog::Join manual{.kind = catalog::JoinKind::overlap,
                               .origin = catalog::JoinOrigin::manual,
                               .state = catalog::ReviewState::accepted,
                               .confidence = 1};
    if (facts->suggestion) json.member("id", id_text(view.id));
    write_judgement(json, facts->suggestion.value_or(manual));
    if (facts->measure) {
      write_measure(json.key("stats"), *facts->measure);
    } else if (facts->suggestion) {
      write_inferred_stats(json, facts->suggestion->stats);
    }
  });
}

}  // namespace dovetail::daemon
