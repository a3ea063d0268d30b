#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// The shader's turn from `a` to `b`: nlerp, with the first two terms of the series that makes it
/// slerp.
inline Quat blend_rotations(const Quat& a, const Quat& b, double t) {
  const double e = 1 - std::abs(dot(a, b));
  const double u = 2 * t - 1;
  return nlerp(a, b, t - 0.5 * u * (1 - u * u) * e * (5 + e * (1 + u * u)) / 30);
}

/// How far a unit vector at right angles to the axis moves between two rotations, along that axis.
inline Vec3 swing_between(const Quat& a, const Quat& b) {
  const Quat turn = b * inverse(a);
  return {2 * turn.x, 2 * turn.y, 2 * turn.z};
}

/// The farthest that a point within `radius` of a pivot can be from where it should be, when the
/// pivot is off by `shift` and the rotation by `swing`.
inline double error_within(double radius, const Vec3& shift, const Vec3& swing) {
  return std::sqrt(length_squared(shift) +
                   radius * (2 * length(cross(shift, swing)) + radius * length_squared(swing)));
}

}  // namespace shatter
