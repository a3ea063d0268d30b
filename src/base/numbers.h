#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.h"

namespace shatter {

/// The finite number that all of `word` spells, in any locale. Accepts a leading "+", a typographic
/// minus, a decimal comma and Fortran's "D" exponent. Gives nothing for any spelling of NaN.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// The decimal integer that all of `word` spells.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view word);

/// Like parse_number and parse_integer, but these throw an input error that blames `where`.
[[nodiscard]] double require_number(std::string_view word, const FileLine& where);
[[nodiscard]] std::int64_t require_integer(std::string_view word, const FileLine& where);

}  // namespace shatter
