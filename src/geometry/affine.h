#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// A linear map and then a shift, such as a node's place in a scene. By default it does nothing.
struct Affine {
  Mat3 linear = diagonal_matrix({1, 1, 1});
  Vec3 shift;

  [[nodiscard]] constexpr Vec3 point(const Vec3& p) const { return linear * p + shift; }

  /// The inverse transpose up to a positive factor, which is what carries normals.
  [[nodiscard]] constexpr Mat3 normal_matrix() const {
    const auto& [a, b, c] = linear.rows;
    return Mat3{{cross(b, c), cross(c, a), cross(a, b)}} * (mirrors() ? -1.0 : 1.0);
  }

  [[nodiscard]] constexpr bool mirrors() const { return determinant(linear) < 0; }
};

/// Does `inner`, then `outer`.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.linear * inner.linear, outer.point(inner.shift)};
}

/// Scales, turns, then moves.
constexpr Affine to_affine(const Vec3& translation, const Quat& rotation, const Vec3& scale) {
  return {to_matrix(rotation) * diagonal_matrix(scale), translation};
}

}  // namespace shatter
