#include "catalog/model/schedule.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <vector>
#include "catalog/model/failure.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

namespace chrono = std::chrono;
using chrono::sys_seconds;
using Words = std::vector<std::string>;

[[noreturn]] void refuse() {
  throw Invalid(
      "a schedule is an interval such as 15m, 6h or 1d, or a cron line such as \"0 3 * * "
      "mon-fri\"");
}

Words split(const std::string& text, const char* separators) {
  Words words;
  return boost::split(words, text, boost::is_any_of(separators), boost::token_compress_on);
}

int number_in(std::string_view text, int least, int most, std::string_view names = "") {
  if (const std::size_t at = names.find(text); text.size() == 3 && at % 4 == 0)
    return least + static_cast<int>(at / 4);
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) refuse();
  return number;
}

// One field of a cron line, such as `1-5,*/10`.
struct Field {
  std::bitset<64> values;
  bool is_star = false;

  Field(const std::string& text, int least, int most, std::string_view names = "")
      : is_star(text.starts_with('*')) {
    for (const std::string& item : split(text, ",")) {
      const Words stepped = split(item, "/");
      const Words ends = split(stepped.front(), "-");
      if (stepped.size() > 2 || ends.size() > 2) refuse();
      const bool all = stepped.front() == "*";
      const int first = all ? least : number_in(ends.front(), least, most, names);
      int last = all || (ends.size() == 1 && stepped.size() == 2)
                     ? most
                     : number_in(ends.back(), least, most, names);
      if (ends.size() == 2 && ends.back() == "sun") last = most;
      if (last < first) refuse();
      const int step = stepped.size() == 2 ? number_in(stepped.back(), 1, most) : 1;
      for (int value = first; value <= last; value += step) values.set(value);
    }
  }
};

class Cron {
 public:
  explicit Cron(const Words& fields)
      : minutes_(fields[0], 0, 59),
        hours_(fields[1], 0, 23),
        days_(fields[2], 1, 31),
        months_(fields[3], 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
        weekdays_(fields[4], 0, 7, "sun mon tue wed thu fri sat") {}

  [[nodiscard]] sys_seconds next_after(sys_seconds time, const chrono::time_zone& zone) const {
    constexpr chrono::days longest_wait(8 * 366);  // For 29 February.
    const auto today = chrono::floor<chrono::days>(zone.to_local(time));
    for (auto day = today; day <= today + longest_wait; ++day) {
      auto next = sys_seconds::max();
      for (const sys_seconds run : runs_on(day, zone))
        next = run > time ? std::min(next, run) : next;
      if (next != sys_seconds::max()) return next;
    }
    throw Invalid("that cron line names no day that exists");
  }

 private:
  [[nodiscard]] bool has_day(chrono::local_days day) const {
    const chrono::year_month_day date(day);
    const chrono::weekday weekday(day);
    const bool by_date = days_.values[static_cast<unsigned>(date.day())];
    const bool by_weekday =
        weekdays_.values[weekday.c_encoding()] || weekdays_.values[weekday.iso_encoding()];
    // As in cron, either will do where both are given.
    return months_.values[static_cast<unsigned>(date.month())] &&
           (days_.is_star || weekdays_.is_star ? by_date && by_weekday : by_date || by_weekday);
  }

  // A time that the clocks jump over runs as they jump. One that comes twice runs the first time,
  // unless the line runs in every hour.
  [[nodiscard]] std::vector<sys_seconds> runs_on(chrono::local_days day,
                                                 const chrono::time_zone& zone) const {
    std::vector<sys_seconds> runs;
    for (int minute = has_day(day) ? 0 : 24 * 60; minute < 24 * 60; ++minute) {
      if (!hours_.values[minute / 60] || !minutes_.values[minute % 60]) continue;
      const chrono::local_seconds local = day + chrono::minutes(minute);
      runs.push_back(zone.to_sys(local, chrono::choose::earliest));
      if (hours_.values.count() == 24) runs.push_back(zone.to_sys(local, chrono::choose::latest));
    }
    return runs;
  }

  Field minutes_;
  Field hours_;
  Field days_;
  Field months_;
  Field weekdays_;
};

const chrono::time_zone& zone_called(const std::string& name) try {
  return *chrono::locate_zone(name);
} catch (const std::runtime_error&) {
  throw Invalid("there is no time zone called " + name + "; write it like Europe/Paris");
}

}  // namespace

sys_seconds Timing::next_after(sys_seconds time) const {
  const Words fields = split(boost::to_lower_copy(boost::trim_copy(when)), " \t");
  if (fields.size() == 5) return Cron(fields).next_after(time, zone_called(time_zone));
  const std::string_view interval = fields.front();
  const std::size_t unit =
      interval.empty() ? std::string_view::npos : std::string_view("smhd").find(interval.back());
  if (fields.size() != 1 || unit == std::string_view::npos) refuse();
  constexpr std::array<std::int64_t, 4> seconds{1, 60, 3600, 86'400};
  return time + chrono::seconds(seconds.at(unit) *
                                number_in(interval.substr(0, interval.size() - 1), 1, 1'000'000));
}

}  // namespace dovetail::catalog
