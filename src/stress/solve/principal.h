#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// The greatest principal stress of a tensor. Tension is positive.
struct Principal {
  double stress = 0;  ///< Pa
  Vec3 direction;     ///< Of unit length, with its largest component positive.
};

[[nodiscard]] Principal greatest_principal(const Mat3& stress);

/// The same without the direction, and several times as fast.
[[nodiscard]] double greatest_principal_stress(const Mat3& stress);

}  // namespace shatter
