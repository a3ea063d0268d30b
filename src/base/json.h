#pragma once

#include <string>
#include <string_view>

#include "base/value.h"

namespace shatter {

/// Indented JSON that ends in a line break, with short lists and tables on one line. Numbers keep
/// every bit, and one that is not finite becomes null. Text is always valid UTF-8, with "<" escaped
/// so that the result can stand inside an HTML script.
[[nodiscard]] std::string to_json(const Value& value);

/// Throws an input error that begins with `path` if `text` is not JSON.
[[nodiscard]] Value parse_json(std::string_view text, std::string_view path);

}  // namespace shatter
