#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shatter {

/// As in RFC 4648, padded.
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Padding is optional, and white space is skipped. Nothing if there is any other stray character.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace shatter
