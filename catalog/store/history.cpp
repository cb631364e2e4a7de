#include "catalog/store/history.h"

#include <algorithm>
#include "catalog/store/decoding.h"
#include "catalog/store/encoding.h"

namespace dovetail::catalog {

using access::ResourceId;

std::optional<Summary> add_version(Database& database, ResourceId id, std::string_view fingerprint,
                                   const Summary& summary, std::size_t most) {
  const auto last = database.value<std::string>(
      "SELECT fingerprint FROM history WHERE resource = ? ORDER BY sequence DESC LIMIT 1", id);
  if (last == fingerprint) return std::nullopt;
  std::optional<Summary> before;
  if (last) before = find_history(database, id, 1).versions.front().summary;
  database.run("INSERT INTO history (resource, fingerprint, summary) VALUES (?, ?, ?)", id,
               fingerprint, Blob{encode(summary)});
  if (!last) return std::nullopt;
  database.run(R"(
      DELETE FROM history WHERE sequence IN (
        SELECT sequence FROM history WHERE resource = ? ORDER BY sequence DESC LIMIT -1 OFFSET ?))",
               id, most);
  return before;
}

void forget_means(Database& database, ResourceId id, std::span<const std::string> columns) {
  for (const auto sequence :
       database.values<std::int64_t>("SELECT sequence FROM history WHERE resource = ?", id)) {
    Summary summary =
        decode_one<Summary>(
            database.query("SELECT summary FROM history WHERE sequence = ?", sequence))
            .value();
    for (Summary::Column& column : summary.columns) {
      if (std::ranges::contains(columns, column.name)) column.mean.reset();
    }
    database.run("UPDATE history SET summary = ? WHERE sequence = ?", Blob{encode(summary)},
                 sequence);
  }
}

History find_history(Database& database, ResourceId id, std::size_t most_versions) {
  History history;
  database.query("SELECT first_seen, last_read FROM resources WHERE id = ?", id)
      .next(history.first_seen, history.last_read);
  auto rows = database.query(
      "SELECT time, summary FROM history WHERE resource = ? ORDER BY sequence DESC LIMIT ?", id,
      most_versions);
  std::string time;
  for (Blob summary; rows.next(time, summary);)
    decode(summary.bytes, history.versions.emplace_back(time).summary);
  return history;
}

std::vector<std::pair<ResourceId, std::vector<double>>> change_ages(Database& database,
                                                                    std::string_view source) {
  std::vector<std::pair<ResourceId, std::vector<double>>> all;
  auto rows = database.query(R"(
      SELECT id FROM (SELECT resource FROM history GROUP BY resource HAVING count(*) >= 5)
      CROSS JOIN resources ON id = resource WHERE source = ? AND kind = 'table' AND NOT missing)",
                             source);
  for (ResourceId id{}; rows.next(id);) {
    all.emplace_back(id,
                     database.values<double>("SELECT unixepoch() - unixepoch(time) FROM history "
                                             "WHERE resource = ? ORDER BY sequence DESC",
                                             id));
  }
  return all;
}

}  // namespace dovetail::catalog
