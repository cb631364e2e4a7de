#include "daemon/json/curation.h"

#include <boost/json/parse.hpp>
#include <boost/json/value_from.hpp>
#include <map>
#include <set>
#include "catalog/gate/refusals.h"
#include "daemon/json/accounts.h"
#include "daemon/json/care.h"
#include "daemon/json/documents.h"
#include "daemon/json/objects.h"
#include "daemon/json/overrides.h"
#include "daemon/json/references.h"
#include "daemon/json/shapes.h"

namespace dovetail::daemon {
namespace {

namespace json = boost::json;
using catalog::name_of;
using catalog::ResourceKind;
using catalog::ReviewState;

template <class... Document>
json::object document_of(const Document&... document) {
  JsonWriter writer;
  write(writer, document...);
  return json::parse(writer.take()).as_object();
}

// Empty and false are what the API takes for granted.
void drop_defaults(json::object& item) {
  for (auto next = item.begin(); next != item.end();) {
    const json::value& value = next->value();
    const bool is_default =
        value == "" || value == false || (value == json::array() && next->key() != "scope");
    next = is_default ? item.stable_erase(next) : next + 1;
  }
}

json::object side_of(const catalog::NamedSide& side) {
  return {{"resource", id_text(side.id)}, {"columns", json::value_from(side.columns)}};
}

class Curator {
 public:
  explicit Curator(const catalog::Gate& gate) : gate_(gate) {
    for (const char* section : curation_sections) sections_[section].emplace_array();
  }

  void add_definitions(const catalog::TagGate& tagging) {
    for (const catalog::TagDomain& domain : tagging.defined_domains())
      add("domains", document_of(domain));
    for (const catalog::TagEntry& tag : tagging.tags()) {
      // Its pattern or words may be closed to this user.
      if (tag.kind == catalog::TagKind::value || !tag.pattern.empty() || !tag.words.empty())
        add("tags", document_of(tag));
    }
  }

  void add_resources() {
    for (const catalog::Resource& resource : gate_.resources().items) {
      add_name(resource);
      try {
        const catalog::ResourceView view = gate_.resource(resource.id);
        add_notes(view);
        if (resource.kind == ResourceKind::data_object) add_object(resource);
        if (view.level == access::Level::data) add_shapes(resource);
      } catch (const catalog::NotFound&) {
        continue;  // It was deleted since it was listed.
      }
    }
  }

  void add_joins() {
    for (const catalog::JoinView& view : gate_.joins().items) {
      const catalog::JoinFacts* facts = gate_.peek(view.facts);
      if (facts == nullptr) continue;
      const catalog::Join& join = facts->join;
      if (join.state == (join.origin == catalog::JoinOrigin::declared ? ReviewState::accepted
                                                                      : ReviewState::suggested))
        continue;
      add("joins", {{"from", side_of(facts->from)},
                    {"to", side_of(facts->to)},
                    {"state", name_of(join.state)}});
    }
  }

  void add_rules() {
    if (gate_.accounts().kind() != access::RoleKind::administrator) return;
    for (const catalog::VirtualFolder& folder : gate_.rules().folders())
      add("folders", document_of(folder));
    for (const access::Role& role : gate_.rules().roles()) {
      // Each start gives that one the sources of its command line.
      if (role.name != catalog::first_role) add("roles", document_of(role));
    }
  }

  json::object finish() && {
    json::object document{{"dovetail", curation_format}};
    for (auto& section : sections_) {
      replace_references(section.value(), [&](const std::string& id) {
        return names_.contains(id) ? names_[id] : id;
      });
      if (!section.value().get_array().empty())
        document[section.key()] = std::move(section.value());
    }
    return document;
  }

 private:
  // Users who cannot see each other's work may give one name. All but the first go by their ids.
  void add_name(const catalog::Resource& resource) {
    const std::string name = reference_to(name_of(resource.kind), resource.source, resource.name);
    if (!name.starts_with('@') || taken_.insert(name).second) names_[id_text(resource.id)] = name;
  }

  void add(const char* section, json::object item) {
    drop_defaults(item);
    sections_[section].get_array().push_back(std::move(item));
  }

  void add_notes(const catalog::ResourceView& view) {
    const catalog::Resource& resource = view.resource;
    const std::string id = id_text(resource.id);
    json::object notes{
        {"resource", id}, {"description", resource.description}, {"owner", resource.owner}};
    if (resource.standing != catalog::Standing::none)
      notes["standing"] = name_of(resource.standing);
    drop_defaults(notes);
    if (notes.size() > 1) add("resources", std::move(notes));
    if (!resource.published_as.empty())
      add("published", {{"resource", id}, {"name", resource.published_as}});
    add_decisions(id, "", view.tags);
    for (const catalog::Column& column : gate_.care().column_notes(resource.id)) {
      if (!column.description.empty())
        add("columns",
            {{"resource", id}, {"column", column.name}, {"description", column.description}});
      add_decisions(id, column.name, column.tags);
    }
  }

  void add_decisions(const std::string& id, const std::string& column,
                     std::span<const catalog::TagLabel> tags) {
    for (const catalog::TagLabel& tag : tags) {
      add("tag_decisions",
          {{"resource", id}, {"column", column}, {"tag", tag.name}, {"state", name_of(tag.state)}});
    }
  }

  void add_object(const catalog::Resource& resource) {
    json::object item{{"name", resource.name}};
    json::object shown = document_of(gate_.objects().show(resource.id), gate_);
    for (auto& member : shown.at("definition").as_object())
      item[member.key()] = std::move(member.value());
    for (json::value& join : item.at("joins").as_array()) drop_defaults(join.as_object());
    add("data_objects", std::move(item));
  }

  // These may quote values.
  void add_shapes(const catalog::Resource& resource) {
    const std::string id = id_text(resource.id);
    if (resource.kind == ResourceKind::derived) {
      add("views", document_of(gate_.shapes().show(resource.id)));
    } else if (resource.kind != ResourceKind::data_object) {
      const catalog::Overrides overrides = gate_.care().overrides(resource.id);
      if (overrides != catalog::Overrides())
        add("overrides", {{"resource", id}, {"overrides", document_of(overrides)}});
    }
    for (const catalog::SavedFilter& filter : gate_.shapes().filters(resource.id)) {
      if (filter.is_public)
        add("filters",
            {{"resource", id}, {"name", filter.name}, {"query", document_of(filter.query)}});
    }
  }

  const catalog::Gate& gate_;
  json::object sections_;
  std::map<std::string, std::string> names_;  // By id.
  std::set<std::string> taken_;
};

}  // namespace

json::object curation_of(const catalog::Gate& gate, const catalog::TagGate& tagging) {
  Curator curator(gate);
  curator.add_definitions(tagging);
  curator.add_resources();
  curator.add_joins();
  curator.add_rules();
  return std::move(curator).finish();
}

}  // namespace dovetail::daemon
