#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// Any bytes as the content of an HTML or XML element, or of a quoted attribute.
[[nodiscard]] std::string markup_text(std::string_view text);

/// A relative path as a URL.
[[nodiscard]] std::string url_of(std::string_view path);

}  // namespace shatter
