#include <format>
#include "daemon/cli/report.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Dovetail report</title>
<style>
:root { color-scheme: light dark; --line: light-dark(#dfe3e8, #333a44) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1, h2 { margin: 2rem 0 .4rem; overflow-wrap: anywhere }
h1 small, h2 small { font-size: 15px; font-weight: normal; margin-left: .6rem }
p { margin: .3rem 0 }
nav { columns: 15rem; margin: 1rem 0; overflow-wrap: anywhere }
nav a { display: block }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; min-width: 40rem }
th, td { border-bottom: 1px solid var(--line); padding: .25rem 1.5rem .25rem 0; text-align: left }
.right { text-align: right; font-variant-numeric: tabular-nums }
.strong { font-weight: 600 }
th, .faint { color: light-dark(#5b6470, #a0a9b5); font-weight: normal }
.accent { color: light-dark(#0b6e99, #6cc3ea); white-space: pre; font-family: monospace; float: right; margin-left: 1rem }
.good { color: light-dark(#17703a, #6fd093) }
.warning { color: light-dark(#8a5a00, #e8bb5c) }
.error { color: light-dark(#b3261e, #f2938c) }
</style>
)";

std::string html_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text))
    result +=
        std::string_view("&<>\"'").contains(c) ? std::format("&#{};", int{c}) : std::string(1, c);
  return result;
}

std::string styled(const Span& span) {
  constexpr std::array classes{"", "strong", "faint", "accent", "good", "warning", "error"};
  if (span.style == Style::plain || span.text.empty()) return html_text(span.text);
  return std::format("<span class={}>{}</span>", classes.at(std::to_underlying(span.style)),
                     html_text(span.text));
}

// The report lays out its body first, and then its summary, which gets the list of contents.
class HtmlLayout final : public Layout {
 public:
  void title(std::string_view name, const Span& details) override {
    if (!has_body_) contents_ += std::format("<a href=#s{}>{}</a>\n", ++sections_, html_text(name));
    text_ += std::format("<{0} id=s{1}>{2} <small>{3}</small></{0}>\n", has_body_ ? "h1" : "h2",
                         has_body_ ? 0 : sections_, html_text(name), styled(details));
  }

  void note(const Span& note) override { text_ += "<p>" + styled(note) + "</p>\n"; }

  void table(const std::vector<Heading>& headings, std::vector<std::vector<Cell>> rows) override {
    std::vector<std::size_t> shown;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (std::ranges::any_of(rows, [&](const auto& row) { return !row[column].text.empty(); }))
        shown.push_back(column);
    }
    const auto align = [&](std::size_t column) {
      return headings[column].right_aligned ? " class=right" : "";
    };
    text_ += "<div class=scrolls tabindex=0><table>\n<tr>";
    for (const std::size_t column : shown)
      text_ += std::format("<th{}>{}", align(column), html_text(headings[column].title));
    for (const std::vector<Cell>& row : rows) {
      text_ += "\n<tr>";
      for (const std::size_t column : shown)
        text_ += std::format("<td{}>{}{}", align(column), styled(row[column].aside),
                             styled({row[column].text, row[column].style}));
    }
    text_ += "\n</table></div>\n";
  }

  std::string take() override {
    if (std::exchange(has_body_, true)) text_ += "<nav>\n" + contents_ + "</nav>\n";
    return std::exchange(text_, {});
  }

 private:
  std::string text_;
  std::string contents_;
  std::size_t sections_ = 0;
  bool has_body_ = false;
};

}  // namespace

void print_html_report(const catalog::Gate& gate, bool shows_values, const Print& print) {
  print(head);
  HtmlLayout layout;
  lay_out_report(gate, layout, shows_values, print);
  print(std::format("<p class=faint><br>This report holds {} cell values.</p>\n</html>\n",
                    shows_values ? "some" : "no"));
}

}  // namespace dovetail::daemon
