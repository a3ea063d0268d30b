#pragma once

#include "base/numbers.h"
#include "geometry/vec.h"
#include "read/lines.h"

namespace shatter {

/// Walks the words of decoded text, wherever its lines break, and leaves out "#" comments.
class Tokens {
 public:
  Tokens(std::string_view text, std::string_view path) : lines_(text, path) {}

  /// Empty at the end.
  std::string_view next() {
    if (line_.empty()) line_ = lines_.next_uncommented();
    return take_word(line_);
  }

  /// Throws an input error at the end.
  std::string_view word() {
    const std::string_view token = next();
    if (token.empty()) where().fail("the file is cut short; export or copy it again");
    return token;
  }

  std::int64_t integer() {
    const std::string_view token = word();
    return require_integer(token, where());
  }

  double number() {
    const std::string_view token = word();
    return require_number(token, where());
  }

  Vec3 point() { return {number(), number(), number()}; }

  /// How many items follow.
  std::int64_t count() {
    const std::int64_t value = integer();
    if (value < 0) where().fail("a count of {} makes no sense", value);
    return value;
  }

  void skip_rest_of_line() { line_ = {}; }

  [[nodiscard]] const FileLine& where() const { return lines_.where(); }

 private:
  Lines lines_;
  std::string_view line_;
};

}  // namespace shatter
