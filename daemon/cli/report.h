#pragma once

#include <functional>
#include <string_view>
#include "catalog/gate/gate.h"
#include "daemon/terminal/screen.h"

namespace dovetail::daemon {

// Takes a report piece by piece.
using Print = std::function<void(std::string_view)>;

// The reports of `scan`: everything that the gate shows. They need access to the data of all of it,
// and hold one profile in memory at a time.
void print_json_report(const catalog::Gate& gate, const Print& print);
void lay_out_report(const catalog::Gate& gate, Layout& layout, bool shows_values,
                    const Print& print);

// One page that needs nothing else, with the content of the text report.
void print_html_report(const catalog::Gate& gate, bool shows_values, const Print& print);

}  // namespace dovetail::daemon
