#pragma once

#include "base/fail.h"
#include "encode/packed_layout.h"
#include "image/image.h"

// Texels as words of 24 bits, which are numbered along the rows from the top left.

namespace shatter {

[[noreturn]] inline void fail_damaged() {
  fail(ErrorKind::input,
       "the texture was resized, compressed or edited, or belongs to another bake; bake again");
}

inline void check_layout_version(packed::Word found, packed::Word newest) {
  if (found <= newest) return;
  fail(ErrorKind::input, "the texture has layout version {}, which needs a newer shatter", found);
}

inline void put_word(Image& image, std::size_t address, packed::Word word) {
  for (int k = 0; k < 3; ++k)
    image.rgba[4 * address + k] = static_cast<std::uint8_t>(word >> 8 * k);
}

/// An address outside the image means that the texture is damaged.
[[nodiscard]] inline packed::Word word_at(const Image& image, std::size_t address) {
  const std::vector<std::uint8_t>& rgba = image.rgba;
  if (address >= rgba.size() / 4) fail_damaged();
  return rgba[4 * address] | rgba[4 * address + 1] << 8 | rgba[4 * address + 2] << 16;
}

/// Byte `plane` of each of three numbers, once `bias` is added to them.
[[nodiscard]] constexpr packed::Word bytes_of(const packed::Numbers& numbers, int plane,
                                              std::int32_t bias = 0) {
  packed::Word word = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    word |= (static_cast<packed::Word>(numbers[axis] + bias) >> 8 * plane & 255) << 8 * axis;
  }
  return word;
}

/// Red, green and blue, each from 0 to 255.
[[nodiscard]] constexpr Vec3 channels_of(packed::Word word) {
  return {1.0 * (word & 255), 1.0 * (word >> 8 & 255), 1.0 * (word >> 16)};
}

}  // namespace shatter
