#include "daemon/client/command.h"
#include "daemon/client/named.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

void create_tag(Invocation& call) {
  json::object tag{{"domain", call.one("--domain")}, {"description", call.one("--description")}};
  if (call.has("--sensitivity")) tag["sensitivity"] = call.one("--sensitivity");
  if (call.has("--pattern")) tag["pattern"] = call.one("--pattern");
  if (call.has("--word")) tag["words"] = call.texts("--word");
  for (const auto& [option, field] :
       {std::pair("--min-length", "min_length"), {"--max-length", "max_length"}}) {
    if (call.has(option)) tag[field] = call.number(option);
  }
  save(call, "/tags", std::move(tag));
}

void list_tags(Invocation& call) {
  call.show_list(call.client.list("/tags"), {{"name", "/name"},
                                             {"domain", "/domain"},
                                             {"sensitivity", "/sensitivity"},
                                             {"kind", "/kind"},
                                             {"description", "/description"}});
}

void create_domain(Invocation& call) {
  save(call, "/tag-domains", {{"description", call.one("--description")}});
}

void list_domains(Invocation& call) {
  call.show_list(call.client.list("/tag-domains"),
                 {{"name", "/name"}, {"description", "/description"}});
}

}  // namespace

std::vector<CommandGroup> tag_commands() {
  const Parameter name{"NAME", "Its name", Takes::required};
  const Parameter replace{"--replace", "Replace the one of that name", Takes::nothing};
  const Parameter description{"--description", "What it stands for"};
  return {
      {"tag",
       "Define tags",
       {{"create",
         "Add a regex tag, a dictionary tag, or with neither pattern nor words a value tag",
         {name,
          replace,
          description,
          {"--domain", "Its domain", Takes::required},
          {"--sensitivity", "none (default), low, medium or high"},
          {"--pattern", "An RE2 pattern for whole values"},
          {"--min-length", "Of values that fit the pattern"},
          {"--max-length", "Likewise"},
          {"--word", "A word of the dictionary", Takes::many}},
         create_tag},
        {"list", "List the tags", {}, list_tags},
        {"delete",
         "Delete a tag, from all that has it",
         {name},
         [](Invocation& call) { remove(call, "/tags"); }}}},
      {"domain",
       "Group tags in domains",
       {{"create", "Add a domain", {name, replace, description}, create_domain},
        {"list", "List the domains", {}, list_domains},
        {"delete",
         "Delete a domain",
         {name},
         [](Invocation& call) { remove(call, "/tag-domains"); }}}},
  };
}

}  // namespace dovetail::daemon
