#pragma once

#include <array>

#include "geometry/vec.h"

namespace shatter {

/// The weights of a triangle's corners at `point`, held inside the triangle.
inline Vec3 corner_weights(const std::array<Vec3, 3>& corners, const Vec3& point) {
  const auto& [a, b, c] = corners;
  if (point == a) return {1, 0, 0};
  if (point == b) return {0, 1, 0};
  if (point == c) return {0, 0, 1};
  const Vec3 normal = double_area_vector(a, b, c);
  const Vec3 weights = max_each(
      {dot(double_area_vector(point, b, c), normal), dot(double_area_vector(a, point, c), normal),
       dot(double_area_vector(a, b, point), normal)},
      {});
  const double total = weights.x + weights.y + weights.z;
  return total > 0 ? weights / total : Vec3{1, 0, 0};
}

}  // namespace shatter
