#pragma once

#include "geometry/vec.h"

namespace shatter {

/// The points p with dot(normal, p) == offset. "Below" is the side that the normal points away
/// from.
struct Plane {
  Vec3 normal{0, 1, 0};  ///< Of unit length.
  double offset = 0;

  [[nodiscard]] constexpr double height_of(const Vec3& point) const {
    return dot(normal, point) - offset;
  }
  [[nodiscard]] constexpr Plane flipped() const { return {-normal, -offset}; }
};

constexpr Plane plane_through(const Vec3& point, const Vec3& unit_normal) {
  return {unit_normal, dot(unit_normal, point)};
}

/// The plane halfway between two points, with `own` below it. Swapping them flips it exactly.
inline Plane bisector(const Vec3& own, const Vec3& other) {
  return plane_through((own + other) * 0.5, normalized(other - own));
}

}  // namespace shatter
