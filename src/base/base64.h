#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// As in RFC 4648, padded.
[[nodiscard]] std::string to_base64(std::string_view bytes);

}  // namespace shatter
