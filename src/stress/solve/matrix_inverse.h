#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// The determinant must not be zero.
constexpr Mat3 inverse(const Mat3& m) {
  const auto& [a, b, c] = m.rows;
  return transposed({{cross(b, c), cross(c, a), cross(a, b)}}) * (1 / determinant(m));
}

constexpr Mat3 scaled_identity(double scale) { return diagonal_matrix({scale, scale, scale}); }

}  // namespace shatter
