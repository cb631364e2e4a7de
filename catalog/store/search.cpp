#include "catalog/store/search.h"

#include <boost/algorithm/string/join.hpp>
#include <ranges>
#include <string>
#include <vector>
#include "catalog/store/encoding.h"
#include "catalog/store/notes.h"
#include "catalog/values/name_words.h"

namespace dovetail::catalog {

using access::ResourceId;
using boost::algorithm::join;

namespace {

using Words = std::vector<std::string>;

// Each term of the text that has any words, as its words. Beyond ASCII, FTS5's tokenizer splits
// them further.
std::vector<Words> terms_of(std::string_view text) {
  std::vector<Words> terms;
  for (const auto term : std::views::split(text, ' ')) {
    if (Words words = name_words(std::string_view(term)); !words.empty()) terms.push_back(words);
  }
  return terms;
}

// Adds each term as words and also run together, so that `id` and `orderid` both find `OrderId`.
void add_to_document(std::string& document, std::string_view text) {
  for (const Words& words : terms_of(text)) {
    document += join(words, " ") + ' ';
    if (words.size() > 1) document += join(words, "") + ' ';
  }
  document += "_ ";  // A token that no query holds, so that no term matches across two names.
}

// `custId` becomes ("cust"* + "id"* OR "custid"*). No word holds a quote, so none can be syntax.
std::string match_expression(std::string_view text) {
  std::string expression;
  for (const Words& words : terms_of(text)) {
    if (!expression.empty()) expression += " AND ";
    expression += "(\"" + join(words, "\"* + \"") + "\"*";
    if (words.size() > 1) expression += " OR \"" + join(words, "") + "\"*";
    expression += ')';
  }
  return expression;
}

}  // namespace

void index_resource(Database& database, ResourceId id) {
  const Resource resource = find_resource(database, id).value();
  std::string name;
  std::string description;
  std::string columns;
  std::string tags;
  add_to_document(name, resource.name);
  add_to_document(description, resource.description);
  add_to_document(description, resource.source_comment);
  EntryDetails details;
  decode(database.value<std::string>("SELECT details FROM resources WHERE id = ?", id).value(),
         details);
  for (const DeclaredColumn& column : details.columns) {
    if (!column.comment.empty()) add_to_document(description, column.comment);
  }
  std::vector<TagLabel> labels = list_resource_tags(database, id);
  for (const Column& column : list_columns(database, id)) {
    add_to_document(columns, column.name);
    if (!column.description.empty()) add_to_document(description, column.description);
    labels.append_range(column.tags);
  }
  for (const TagLabel& tag : labels) {
    if (tag.state != ReviewState::rejected) add_to_document(tags, tag.name);
  }
  std::string doubtful_columns;
  if (database.value<bool>("SELECT header_in_doubt FROM resources WHERE id = ?", id).value())
    columns.swap(doubtful_columns);
  database.run(R"(
      INSERT OR REPLACE INTO search (rowid, name, columns, description, tags, doubtful_columns)
      VALUES (?, ?, ?, ?, ?, ?))",
               id, name, columns, description, tags, doubtful_columns);
}

std::vector<ResourceId> find_matches(Database& database, std::string_view text, SearchIn part) {
  const std::string expression = match_expression(text);
  if (expression.empty()) return {};
  constexpr std::array filters{"name : ", "- doubtful_columns : ", ""};
  return database.values<ResourceId>(
      "SELECT rowid FROM search(?) ORDER BY rowid",
      filters.at(std::to_underlying(part)) + ('(' + expression + ')'));
}

}  // namespace dovetail::catalog
