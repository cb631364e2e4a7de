#include "catalog/values/instant.h"

#include <array>
#include <chrono>
#include <optional>

namespace dovetail::catalog {
namespace {

namespace chrono = std::chrono;

// Takes the parts of a date or time off the front of a text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : next_(text.begin()), end_(text.end()) {}

  [[nodiscard]] bool done() const { return next_ == end_; }

  bool skip(char expected) {
    if (done() || *next_ != expected) return false;
    ++next_;
    return true;
  }

  // The next digit, or -1.
  int digit() {
    return !done() && value_of(*next_) <= 9 ? static_cast<int>(value_of(*next_++)) : -1;
  }

  int two_digits() {
    if (end_ - next_ < 2 || value_of(next_[0]) > 9 || value_of(next_[1]) > 9) return -1;
    next_ += 2;
    return static_cast<int>(value_of(next_[-2]) * 10 + value_of(next_[-1]));
  }

  int one_or_two_digits() {
    const int both = two_digits();
    return both >= 0 ? both : digit();
  }

 private:
  static unsigned value_of(char digit) { return static_cast<unsigned char>(digit) - 48U; }

  const char* next_;
  const char* end_;
};

// In days since 1970.
std::optional<std::int64_t> scan_date(Scanner& in, char separator) {
  const int century = in.two_digits();
  const int year = in.two_digits();
  const int month = in.skip(separator) ? in.one_or_two_digits() : -1;
  const int day = in.skip(separator) ? in.one_or_two_digits() : -1;
  if ((century | year | month | day) < 0) return std::nullopt;
  const chrono::year_month_day date = chrono::year(century * 100 + year) / month / day;
  if (!date.ok()) return std::nullopt;
  return chrono::sys_days(date).time_since_epoch().count();
}

std::optional<std::int64_t> scan_fraction(Scanner& in) {
  std::int64_t nanos = 0;
  std::int64_t unit = nanos_per_second;
  for (int digit = in.digit(); digit >= 0; digit = in.digit()) nanos += digit * (unit /= 10);
  return unit == nanos_per_second ? std::nullopt : std::optional(nanos);
}

// In nanoseconds since midnight.
std::optional<std::int64_t> scan_time(Scanner& in) {
  const int hour = in.one_or_two_digits();
  const int minute = in.skip(':') ? in.two_digits() : -1;
  const bool has_seconds = in.skip(':');
  const int second = has_seconds ? in.two_digits() : 0;
  if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return std::nullopt;
  const auto fraction = has_seconds && in.skip('.') ? scan_fraction(in) : 0;
  if (!fraction) return std::nullopt;
  return ((hour * 60 + minute) * 60 + second) * nanos_per_second + *fraction;
}

// In nanoseconds east of UTC.
std::optional<std::int64_t> scan_offset(Scanner& in) {
  in.skip(' ');
  if (in.skip('Z')) return 0;
  if (in.skip('U')) {
    if (!in.skip('T') || !in.skip('C')) return std::nullopt;
    if (in.done()) return 0;
  }
  const bool west = in.skip('-');
  if (!west && !in.skip('+')) return std::nullopt;
  const int hours = in.two_digits();
  const int minutes = in.skip(':') || !in.done() ? in.two_digits() : 0;
  if ((hours | minutes) < 0 || hours > 15 || minutes > 59) return std::nullopt;
  return (west ? -60 : 60) * nanos_per_second * (hours * 60 + minutes);
}

Scalar parse_timestamp(std::string_view text) {
  Scanner in(text);
  const auto days = scan_date(in, text[4]);
  if (!days) return {};
  const Int128 midnight = Int128{*days} * nanos_per_day;
  if (in.done()) return {.kind = Kind::date, .digits = midnight};
  const auto time = in.skip(' ') || in.skip('T') ? scan_time(in) : std::nullopt;
  if (!time) return {};
  if (in.done()) return {.kind = Kind::timestamp, .digits = midnight + *time};
  const auto offset = scan_offset(in);
  if (!offset || !in.done()) return {};
  return {.kind = Kind::zoned_timestamp, .digits = midnight + *time - *offset};
}

void append_padded(std::string& text, std::int64_t number, std::size_t width) {
  std::array<char, 20> digits{};
  std::size_t count = 0;
  for (; count < width || number > 0; number /= 10)
    digits[count++] = static_cast<char>('0' + number % 10);
  while (count > 0) text += digits[--count];
}

}  // namespace

[[gnu::flatten]] Scalar parse_instant(std::string_view text) {
  if (text.size() >= 8 && (text[4] == '-' || text[4] == '/')) return parse_timestamp(text);
  // `3:15` is as often a score or a duration, so an hour of one digit needs its seconds.
  if (text.size() < 5 || (text[2] != ':' && text[1] != ':')) return {};
  Scanner in(text);
  const auto time = scan_time(in);
  return time && in.done() ? Scalar{.kind = Kind::time, .digits = *time} : Scalar{};
}

std::string spell_date(Int128 nanos) {
  // The calendar repeats every 400 years, which keeps far dates within the range of <chrono>.
  constexpr std::int64_t days_per_era = 146'097;
  const Int128 days = floor_divide<nanos_per_day>(nanos);
  const Int128 era = floor_divide<days_per_era>(days);
  const chrono::year_month_day date(
      chrono::sys_days(chrono::days(static_cast<int>(days - era * days_per_era))));
  const auto year = static_cast<std::int64_t>(era * 400 + static_cast<int>(date.year()));
  std::string text = year < 0 ? "-" : "";
  append_padded(text, std::abs(year), 4);
  append_padded(text += '-', static_cast<unsigned>(date.month()), 2);
  append_padded(text += '-', static_cast<unsigned>(date.day()), 2);
  return text;
}

std::string spell_time(Int128 nanos) {
  const auto of_day =
      static_cast<std::int64_t>(nanos - floor_divide<nanos_per_day>(nanos) * nanos_per_day);
  const std::int64_t seconds = of_day / nanos_per_second;
  std::string text;
  append_padded(text, seconds / 3600, 2);
  append_padded(text += ':', seconds / 60 % 60, 2);
  append_padded(text += ':', seconds % 60, 2);
  if (of_day % nanos_per_second == 0) return text;
  append_padded(text += '.', of_day % nanos_per_second, 9);
  while (text.ends_with("000")) text.resize(text.size() - 3);
  return text;
}

}  // namespace dovetail::catalog
