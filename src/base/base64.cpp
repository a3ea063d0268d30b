#include "base/base64.h"

#include <cstdint>

namespace shatter {

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < group.size(); ++k) {
      bits |= std::uint32_t{static_cast<std::uint8_t>(group[k])} << (16 - 8 * k);
    }
    for (std::size_t k = 0; k <= group.size(); ++k) {
      text[at / 3 * 4 + k] = digits[bits >> (18 - 6 * k) & 63];
    }
  }
  return text;
}

}  // namespace shatter
