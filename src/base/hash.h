#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// XXH3's 64 bits, as 16 hexadecimal digits.
[[nodiscard]] std::string hash_of(std::string_view bytes);

}  // namespace shatter
