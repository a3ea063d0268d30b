#pragma once

#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter {

/// Four floats that are worked on together. The compiler lowers them to whatever the processor has,
/// with the same results.
using Lanes = float __attribute__((vector_size(16)));

/// A chunky shape's size over the radius of its bounding sphere: between a cube's and a ball's.
inline constexpr double size_per_radius = 1.6;

/// The share of its least half-width that a shape may give to its margin, and keep a solid core.
inline constexpr double greatest_margin_share = 0.4;

/// A convex shape: everything within `margin` of the hull of a few points, its core. Shapes that
/// touch then have cores that do not, and the distance between those is cheap to find.
class Hull {
 public:
  Hull() = default;
  Hull(std::span<const Vec3> core, double margin);

  /// A hull that fills `convex`, with its edges slightly rounded.
  [[nodiscard]] static Hull filling(const Surface& convex);

  [[nodiscard]] const Vec3& centre() const { return centre_; }  ///< In its body's rest space.
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] double radius() const { return radius_; }  ///< Of the core, about the centre.
  [[nodiscard]] double size() const { return size_; }      ///< What tolerances are shares of.

  /// For one of many that make up a larger surface.
  void count_as_at_least(double size) { size_ = size > size_ ? size : size_; }

  /// A point of the core, from the centre.
  [[nodiscard]] Vec3 vertex(Index index) const {
    const Block& block = blocks_[index / 4];
    return {block.x[index % 4], block.y[index % 4], block.z[index % 4]};
  }

  /// The vertex that lies farthest along `direction`.
  [[nodiscard]] Index support(const Vec3& direction) const;

  /// How many vertices are within `depth` of the farthest along `unit_direction`.
  [[nodiscard]] int count_near_support(const Vec3& unit_direction, double depth) const;

  /// About the centre and with the margin, once turned.
  [[nodiscard]] Box bounds(const Mat3& turn) const;

 private:
  struct Block {
    Lanes x, y, z;

    [[nodiscard]] Lanes along(const Vec3f& d) const { return x * d.x + y * d.y + z * d.z; }
  };

  std::vector<Block> blocks_;  ///< The last is filled up with the first vertex.
  Index count_ = 0;
  Vec3 centre_;
  double margin_ = 0, radius_ = 0, size_ = 0;
};

}  // namespace shatter
