#pragma once

#include <functional>
#include "catalog/query/language/syntax.h"
#include "catalog/query/language/term.h"

namespace dovetail::catalog {

// Gives expressions their meaning and their types. Everything throws Invalid, with the position.
class Binder {
 public:
  // Is asked first, about each part of an expression.
  using Special = std::function<std::optional<Term>(const Syntax&)>;

  // The columns must outlive it.
  explicit Binder(std::span<const Term> columns, Special special = {})
      : columns_(columns), special_(std::move(special)) {}

  [[nodiscard]] Term bind(const Syntax& syntax) const;
  [[nodiscard]] Term condition(const Syntax& syntax) const;
  [[nodiscard]] Term number(const Syntax& syntax) const;

 private:
  [[nodiscard]] Term column(const Syntax& syntax) const;
  [[nodiscard]] Term of_type(const Syntax& syntax, ColumnType type) const;
  [[nodiscard]] std::vector<Term> alike(const Syntax& whole, std::span<const Syntax> parts) const;
  [[nodiscard]] Term comparison(const Syntax& call) const;
  [[nodiscard]] Term choice(const Syntax& call) const;
  [[nodiscard]] std::optional<Term> logic(const Syntax& call) const;
  [[nodiscard]] std::optional<Term> mathematics(const Syntax& call) const;
  [[nodiscard]] std::optional<Term> text_function(const Syntax& call) const;
  [[nodiscard]] std::optional<Term> date_function(const Syntax& call) const;

  std::span<const Term> columns_;
  Special special_;
};

// Exact for integers and decimals, but for `/`, which gives a float. By zero it gives null.
Term arithmetic(const std::string& operation, const Term& left, const Term& right);

// Throws Conflict if it no longer has the type that a saved definition expects.
Term checked_column(const Term& column);

bool is_date_bucket(const Syntax& syntax);

// Throws unless the call has so many arguments.
void count_arguments(const Syntax& call, std::size_t least, std::size_t most);

}  // namespace dovetail::catalog
