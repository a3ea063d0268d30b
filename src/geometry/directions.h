#pragma once

#include <cmath>

#include "geometry/vec.h"

namespace shatter {

/// Direction `i` of `count` on a Fibonacci spiral about y, which covers the sphere evenly. The
/// spiral is turned by `turn` radians.
[[nodiscard]] inline Vec3 spiral_direction(int i, int count, double turn = 0) {
  const double y = 1 - (2 * i + 1.0) / count;
  const double angle = i * pi * (3 - std::sqrt(5.0)) + turn;
  const double across = std::sqrt(1 - y * y);
  return {across * std::cos(angle), y, across * std::sin(angle)};
}

/// The axis of a box's shortest side. Among equals it is the last, so a cube is seen along z.
[[nodiscard]] constexpr std::size_t thinnest_axis(const Vec3& extent) {
  return 2 - max_axis({-extent.z, -extent.y, -extent.x});
}

}  // namespace shatter
