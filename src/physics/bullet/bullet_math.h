#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <LinearMath/btTransform.h>

#include <type_traits>

#include "geometry/rotation.h"

namespace shatter {

static_assert(std::is_same_v<btScalar, float> && sizeof(btVector3) == 4 * sizeof(float),
              "the solver's rows work on four floats at once; use Bullet's single-precision build");

inline btScalar to_bullet(double value) { return static_cast<btScalar>(value); }
inline btVector3 to_bullet(const Vec3& v) {
  return {to_bullet(v.x), to_bullet(v.y), to_bullet(v.z)};
}
inline btMatrix3x3 to_bullet(const Mat3& m) {
  return {to_bullet(m.rows[0]), to_bullet(m.rows[1]), to_bullet(m.rows[2])};
}

inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Quat from_bullet(const btMatrix3x3& basis) {
  btQuaternion q;
  basis.getRotation(q);
  return normalized(Quat{q.x(), q.y(), q.z(), q.w()});
}

}  // namespace shatter
