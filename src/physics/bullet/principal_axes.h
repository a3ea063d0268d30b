#pragma once

#include "geometry/rotation.h"

namespace shatter {

struct PrincipalAxes {
  Quat rotation;  ///< Turns x, y and z onto the axes.
  Vec3 moments;   ///< None is under a hundredth of the greatest.
};

[[nodiscard]] PrincipalAxes principal_axes(const Mat3& inertia);

}  // namespace shatter
