#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace shatter {

/// From the numbers in a picture to light. Both run from 0 to 1.
inline double srgb_to_linear(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

inline double linear_to_srgb(double value) {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

/// The nearest of 256 levels to a value from 0 to 1.
inline std::uint8_t to_byte(double value) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255));
}

}  // namespace shatter
