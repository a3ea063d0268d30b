#include "base/base64.h"

#include <array>
#include <cstdint>

#include "base/text.h"

namespace shatter {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < group.size(); ++k) {
      bits |= std::uint32_t{static_cast<std::uint8_t>(group[k])} << (16 - 8 * k);
    }
    for (std::size_t k = 0; k <= group.size(); ++k) {
      text[at / 3 * 4 + k] = base64_digits[bits >> (18 - 6 * k) & 63];
    }
  }
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::array<int, 256> value_of{};
  value_of.fill(-1);
  for (int value = 0; value < 64; ++value) value_of[base64_digits[value]] = value;
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char digit : text) {
    const int value = value_of[static_cast<std::uint8_t>(digit)];
    if (value < 0) {
      if (digit == '=' || is_space(digit)) continue;
      return std::nullopt;
    }
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
  }
  return bytes;
}

}  // namespace shatter
