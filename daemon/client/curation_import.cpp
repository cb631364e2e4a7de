#include "daemon/client/curation_import.h"

#include <format>
#include <map>
#include <ranges>
#include <unordered_set>
#include "catalog/model/failure.h"
#include "catalog/model/ids.h"
#include "catalog/values/documents.h"
#include "catalog/values/yaml.h"
#include "daemon/json/curation.h"
#include "daemon/json/references.h"

namespace dovetail::daemon {
namespace {

using catalog::Failure;
using catalog::items_in;

// Empty for the items that have none.
std::string full_name_of(const json::value& item) {
  using catalog::text_in;
  const std::string name = text_in(item, "/name");
  return name.empty()
             ? ""
             : std::format("{}/{}/{}", text_in(item, "/resource"), text_in(item, "/schema"), name);
}

class Importer {
 public:
  explicit Importer(Invocation& call) : call_(call), client_(call.client) {}

  ImportReport run(const json::value& document) && {
    check_sections(document);
    constexpr std::array<Apply, curation_sections.size()> steps{
        &Importer::domain,       &Importer::tag,  &Importer::folder,      &Importer::overrides,
        &Importer::object,       &Importer::view, &Importer::resource,    &Importer::column,
        &Importer::tag_decision, &Importer::join, &Importer::publication, &Importer::filter,
        &Importer::role};
    for (const auto [name, apply] : std::views::zip(curation_sections, steps))
      import_section(name, apply, items_in(document, std::string("/") + name));
    return std::move(report_);
  }

 private:
  using Apply = void (Importer::*)(json::object& item);

  static void check_sections(const json::value& document) {
    if (catalog::text_in(document, "/dovetail") != std::to_string(curation_format))
      throw catalog::Invalid(
          std::format("the file must begin with `dovetail: {}`, as `curation export` writes it",
                      curation_format));
    for (const auto& section : document.get_object()) {
      if (section.key() != "dovetail" &&
          !std::ranges::contains(curation_sections, std::string_view(section.key())))
        throw catalog::Invalid("the file has an unknown section, " + std::string(section.key()));
    }
  }

  void import_section(const char* name, Apply apply, std::span<const json::value> items) {
    if (items.empty()) return;
    if (std::exchange(is_outdated_, false)) look_at_catalog();
    const auto present = items_in(present_, std::string("/") + name);
    const std::unordered_set<json::value> known(present.begin(), present.end());
    std::map<std::size_t, std::string> waiting;
    const auto fail = [&](std::size_t index, std::string_view error) {
      report_.failures.push_back(std::format("item {} of {}: {}", index + 1, name, error));
    };
    std::unordered_set<std::string> names;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const std::string called = full_name_of(items[index]);
      const bool repeats = !called.empty() && !names.insert(called).second;
      if (known.contains(items[index])) {
        ++report_.unchanged;
      } else if (repeats) {
        fail(index, "an item above it has the same name; rename one of them");
      } else {
        waiting[index];
      }
    }
    // A view or a folder may stand above the one that it builds on.
    while (std::erase_if(waiting, [&](auto& each) {
             return succeeds(apply, items[each.first], each.second);
           }) > 0)
      is_outdated_ = true;
    for (const auto& [index, error] : waiting) fail(index, error);
  }

  bool succeeds(Apply apply, json::value item, std::string& error) try {
    if (!item.is_object()) throw Failure("it must have named fields");
    replace_references(item, [&](const std::string& reference) {
      if (const auto id = id_of(reference)) return *id;
      return catalog::parse_id<std::uint64_t>(reference)
                 ? reference
                 : throw Failure("there is no resource called " + reference);
    });
    (this->*apply)(item.get_object());
    ++report_.changed;
    return true;
  } catch (const Failure& failure) {
    error = failure.what();
    return false;
  }

  void look_at_catalog() {
    std::string text;
    client_.download("/curation", [&](std::string_view piece) { text += piece; });
    present_ = catalog::from_yaml(text);
    for (const json::value& resource : client_.list("/resources")) remember(resource);
  }

  void remember(const json::value& resource) {
    const std::string name = reference_to(text_at(resource, "/kind"), text_at(resource, "/source"),
                                          text_at(resource, "/name"));
    std::string& id = ids_[name];
    if (name.starts_with('@') && !id.empty() && id != text_at(resource, "/id"))
      ambiguous_.insert(name);
    if (id.empty() || resource.at("status") != "missing") id = text_at(resource, "/id");
  }

  [[nodiscard]] std::optional<std::string> id_of(const std::string& reference) const {
    if (ambiguous_.contains(reference))
      throw Failure("the catalog has several that are called " + reference +
                    "; rename one of them");
    return ids_.contains(reference) ? std::optional(ids_.at(reference)) : std::nullopt;
  }

  static std::string take(json::object& item, const char* field) {
    std::string text = item.contains(field) ? text_at(item[field], "") : "";
    item.erase(field);
    return text;
  }

  static std::string take_path(json::object& item) {
    return "/resources/" + escaped(take(item, "resource"));
  }

  void save_named(const std::string& list, const json::object& item) {
    const std::string name = text_at(item, "/name");
    const bool exists = std::ranges::any_of(client_.list(list), [&](const json::value& each) {
      return text_at(each, "/name") == name;
    });
    client_.send(exists ? "PUT" : "POST", exists ? list + '/' + escaped(name) : list, item);
  }

  // What the item leaves out must be reset, since a change keeps what it is not told.
  json::value save_derived(const std::string& list, const std::string& name, json::object& item,
                           const json::object& defaults) {
    item.insert(defaults.begin(), defaults.end());
    const auto known = id_of('@' + name);
    json::value saved = known ? client_.send("PATCH", list + '/' + *known, item, "*")
                              : client_.send("POST", list, item);
    remember(saved);
    return saved;
  }

  // One for each section. The item has ids in place of names.
  void domain(json::object& item) { save_named("/tag-domains", item); }
  void tag(json::object& item) { save_named("/tags", item); }
  void folder(json::object& item) { save_named("/folders", item); }
  void role(json::object& item) { save_named("/roles", item); }

  void overrides(json::object& item) {
    if (!item["overrides"].is_object()) throw Failure("it must have the field overrides");
    const std::string path = take_path(item) + "/overrides";
    call_.wait_for(client_.send("PUT", path, item["overrides"]));
  }

  void object(json::object& item) {
    const json::value saved = save_derived("/data-objects", text_at(item, "/name"), item,
                                           {{"joins", json::array()}, {"fields", json::array()}});
    if (saved.at("access") == "data")
      client_.send("POST", "/jobs", {{"type", "profile"}, {"resource", saved.at("id")}});
  }

  void view(json::object& item) {
    const std::string name = text_at(item, "/schema") + '.' + text_at(item, "/name");
    call_.wait_for(
        save_derived("/views", name, item, {{"stored", false}, {"watermark", ""}}).at("job"));
  }

  void resource(json::object& item) { patch("", item); }
  void column(json::object& item) { patch("/columns", item); }

  void patch(const char* below, json::object& item) {
    const std::string path = take_path(item) + below;
    client_.send("PATCH", path, item);
  }

  void tag_decision(json::object& item) {
    json::array tags;
    tags.push_back({{"name", take(item, "tag")}, {"state", take(item, "state")}});
    item["tags"] = std::move(tags);
    patch(item.contains("column") ? "/columns" : "/tags", item);
  }

  void join(json::object& item) {
    const auto sides = [](const json::value& join, const std::string& id) {
      std::array both{text_at(join, "/from/" + id) + text_at(join, "/from/columns"),
                      text_at(join, "/to/" + id) + text_at(join, "/to/columns")};
      std::ranges::sort(both);
      return both;
    };
    for (const json::value& known :
         client_.list("/resources/" + escaped(text_at(item, "/from/resource")) + "/joins")) {
      if (sides(known, "resource_id") != sides(item, "resource") || text_at(known, "/id").empty())
        continue;
      client_.send("PATCH", "/joins/" + text_at(known, "/id"), {{"state", item["state"]}});
      return;
    }
    throw Failure("the catalog suggests no such join");
  }

  void publication(json::object& item) {
    const std::string path = take_path(item) + "/published";
    client_.send("PUT", path, item);
  }

  void filter(json::object& item) {
    const std::string list = take_path(item) + "/filters";
    item["public"] = true;
    for (const json::value& known : client_.list(list)) {
      if (known.at("name") != item["name"] || known.at("public") != true) continue;
      client_.send("PATCH", "/filters/" + text_at(known, "/id"), item);
      return;
    }
    client_.send("POST", list, item);
  }

  Invocation& call_;
  Client& client_;
  ImportReport report_;
  bool is_outdated_ = true;
  json::value present_;
  std::map<std::string, std::string> ids_;  // By reference.
  std::unordered_set<std::string> ambiguous_;
};

}  // namespace

ImportReport apply_curation(const json::value& document, Invocation& call) {
  return Importer(call).run(document);
}

}  // namespace dovetail::daemon
