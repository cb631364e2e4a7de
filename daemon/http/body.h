#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dovetail::daemon {

// A request's JSON object, or one inside it. Whatever is not as asked throws a Refusal that says
// where, and what is wrong. A field that is null counts as absent.
class Body {
 public:
  explicit Body(std::string_view text);

  // Refuses any other field, since a misspelled one would do nothing in silence.
  void allow_only(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, const std::string& if_absent) const {
    return has(name) ? text(name) : if_absent;
  }
  [[nodiscard]] std::optional<std::string> text_if_given(std::string_view name) const {
    return has(name) ? std::optional(text(name)) : std::nullopt;
  }
  [[nodiscard]] bool flag(std::string_view name, bool if_absent) const;
  [[nodiscard]] std::uint64_t number(std::string_view name) const;
  [[nodiscard]] Body object(std::string_view name) const;
  [[nodiscard]] std::string json_of_object(std::string_view name) const;

  // These are empty where the field is absent.
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  [[nodiscard]] std::vector<Body> objects(std::string_view name) const;

 private:
  struct Fields;
  explicit Body(Fields fields);

  std::shared_ptr<const Fields> fields_;
};

}  // namespace dovetail::daemon
