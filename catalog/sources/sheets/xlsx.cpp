#include <filesystem>
#include <map>
#include <mutex>
#include "catalog/model/failure.h"
#include "catalog/sources/input/zip.h"
#include "catalog/sources/sheets/xlsx_sheet.h"
#include "catalog/sources/sheets/xml.h"
#include "catalog/values/text.h"

namespace dovetail::catalog::sheets {
namespace {

using Attributes = XmlHandler::Attributes;

struct Link {
  std::string type;  // The last part of it.
  std::string target;
};

class Xlsx final : public Workbook {
 public:
  explicit Xlsx(const Input& input) : zip_(input) {
    const std::string book = target_of(links_from(""), "officeDocument");
    if (book.empty()) throw Failure("it is a zip archive, but no workbook");
    links_ = links_from(book);
    each_element(open(book), [&](std::string_view name, Attributes attributes) {
      if (name == "workbookPr")
        context_.counts_from_1904 |=
            attributes["date1904"] == "1" || attributes["date1904"] == "true";
      const auto link = name == "sheet" ? links_.find(std::string(attributes["id"])) : links_.end();
      if (link == links_.end() || link->second.type != "worksheet") return;
      sheets.emplace_back(std::string(attributes["name"]), attributes["state"].ends_with("idden"),
                          link->second.target);
    });
    if (const std::string styles = target_of(links_, "styles"); zip_.find(styles))
      read_styles(styles);
    context_.shared_string = [this](std::size_t index) { return strings_[index]; };
  }

  NextRow rows(const Sheet& sheet, SheetNotes& notes) override {
    load_strings();
    return rows_of_xml(open(sheet.place), context_, notes);
  }

  // Without loading the texts.
  bool is_empty(const Sheet& sheet) override {
    const SheetContext any_text{[](std::size_t /*index*/) { return "text"; }};
    SheetNotes notes;
    SheetRow row;
    return !rows_of_xml(open(sheet.place), any_text, notes)(row) &&
           notes.errors + notes.formulas_without_value == 0;
  }

 private:
  [[nodiscard]] Stream open(const std::string& part) const {
    const auto member = zip_.find(part);
    if (!member) throw Failure("it is damaged or no workbook: a part is missing");
    return member->stream();
  }

  // By their ids.
  [[nodiscard]] std::map<std::string, Link> links_from(const std::filesystem::path& part) const {
    std::map<std::string, Link> links;
    each_element(
        open(part.parent_path() / "_rels" / (part.filename().string() + ".rels")),
        [&](std::string_view name, Attributes attributes) {
          if (name != "Relationship") return;
          const std::string_view type = attributes["Type"];
          links[std::string(attributes["Id"])] = {
              std::string(type.substr(type.rfind('/') + 1)),
              (part.parent_path() / attributes["Target"]).lexically_normal().relative_path()};
        });
    return links;
  }

  static std::string target_of(const std::map<std::string, Link>& links, std::string_view type) {
    for (const auto& [id, link] : links) {
      if (link.type == type) return link.target;
    }
    return "";
  }

  void load_strings() {
    const std::scoped_lock lock(strings_mutex_);
    if (has_strings_) return;
    if (const auto part = zip_.find(target_of(links_, "sharedStrings")))
      strings_ = strings_of_xml(part->stream());
    has_strings_ = true;
  }

  void read_styles(const std::string& part) {
    std::map<std::size_t, NumberStyle> own;
    bool is_of_cells = false;
    each_element(open(part), [&](std::string_view name, Attributes attributes) {
      const std::size_t id = number_in(attributes["numFmtId"]);
      if (name == "numFmt") own.try_emplace(id, NumberStyle::of(attributes["formatCode"]));
      if (name.ends_with("Xfs")) is_of_cells = name == "cellXfs";
      if (name == "xf" && is_of_cells)
        context_.styles.push_back(own.contains(id) ? own[id]
                                                   : NumberStyle::built_in(static_cast<int>(id)));
    });
  }

  Zip zip_;
  std::map<std::string, Link> links_;
  SheetContext context_;
  std::mutex strings_mutex_;
  bool has_strings_ = false;
  SharedStrings strings_;
};

}  // namespace

std::unique_ptr<Workbook> open_xlsx(const Input& input) { return std::make_unique<Xlsx>(input); }

}  // namespace dovetail::catalog::sheets
