#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// The axis of a rotation times its angle in radians, the shorter way round.
[[nodiscard]] inline Vec3 rotation_vector(const Quat& rotation) {
  const Quat q = rotation.w < 0 ? -rotation : rotation;
  const Vec3 axis{q.x, q.y, q.z};
  return normalized(axis) * (2 * std::atan2(length(axis), q.w));
}

[[nodiscard]] inline Quat rotation_by(const Vec3& vector) {
  return rotation_about(normalized(vector), length(vector));
}

}  // namespace shatter
