#pragma once

#include <array>
#include <cstdint>

#include "geometry/rotation.h"

namespace shatter {

/// A body-centred cubic lattice, whose tetrahedra all have the same, nearly regular shape.
///
/// In lattice coordinates its nodes have whole u, v and w, and its tetrahedra lie between the
/// planes on which one of u, v, w, u - v, v - w and u - w is whole.
class Lattice {
 public:
  /// Names a node, or a tetrahedron, up to `reach` from the origin in each coordinate.
  using Key = std::uint64_t;
  static constexpr double reach = 1 << 18;

  static constexpr std::array<Vec3, 6> plane_families{
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 0}, {0, 1, -1}, {1, 0, -1}}};

  /// `spacing` is the side of a cube, and so the length of the longest edges.
  Lattice(const Vec3& origin, const Quat& turn, double spacing);

  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] Vec3 to_lattice(const Vec3& point) const { return inward_ * (point - origin_); }
  [[nodiscard]] Vec3 to_space(const Vec3& coordinates) const {
    return origin_ + outward_ * coordinates;
  }

  [[nodiscard]] static Key tetrahedron_at(const Vec3& coordinates);
  [[nodiscard]] static std::array<Key, 4> nodes_of(Key tetrahedron);
  [[nodiscard]] static Vec3 coordinates_of(Key node);

  /// The barycentric weights of a point, in the order of nodes_of.
  [[nodiscard]] static std::array<double, 4> weights_in(Key tetrahedron, const Vec3& coordinates);

 private:
  Vec3 origin_;
  Mat3 inward_, outward_;
  double spacing_;
};

}  // namespace shatter
