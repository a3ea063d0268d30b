#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/prefetch.h"
#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter {

/// Four floats that are worked on together. The compiler lowers them to whatever the processor has,
/// with the same results.
using Lanes = float __attribute__((vector_size(16)));

/// A chunky shape's size over the radius of its bounding sphere: between a cube's and a ball's.
inline constexpr double size_per_radius = 1.6;

/// A convex shape, known in two ways. Its corners and faces are exact. It is also nearly everything
/// within `margin` of a smaller hull, its core: shapes that touch have cores that do not, and the
/// distance between those is cheap to find. Points are given from its centre.
class Hull {
 public:
  static constexpr Index most_vertices = 64;

  struct Face {
    Vec3f normal;
    std::uint16_t first = 0, count = 0;  ///< Its loop of vertices, counter-clockwise.
    std::uint64_t vertices = 0;          ///< A bit for each of them.
  };

  Hull() = default;

  /// A shape with no faces, such as a ball.
  Hull(std::span<const Vec3> core, double margin);

  /// The hull of a closed, convex surface with at most `most_vertices`.
  [[nodiscard]] static Hull filling(const Surface& convex, double widest_margin = infinity);

  /// A triangle of a mesh. `wings[k]` is the far corner of its neighbour across side k, if any.
  /// Tolerances treat it as if it were at least `least_size` wide and thick.
  [[nodiscard]] static Hull triangle(const std::array<Vec3, 3>& corners,
                                     const std::array<std::optional<Vec3>, 3>& wings,
                                     double least_size);

  /// The same shape, with its corners for a core and no margin. It is slow to collide.
  [[nodiscard]] Hull sharp() const;

  [[nodiscard]] const Vec3& centre() const { return centre_; }  ///< In rest space, and inside it.
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] double radius() const { return radius_; }  ///< Of the core, about the centre.
  [[nodiscard]] double size() const { return size_; }

  [[nodiscard]] double thickness() const { return thickness_; }  ///< Its least width, roughly.

  /// What gaps and overlaps are judged against: its size, or a few times its thickness if less.
  [[nodiscard]] double gauge() const { return gauge_; }
  [[nodiscard]] bool is_thin() const { return gauge_ < size_; }

  /// For a plate that is many times as wide as it is thick: the unit vector through it. Else zero.
  [[nodiscard]] const Vec3& flat_axis() const { return flat_axis_; }

  /// The most that a corner stands out from the rounded shape.
  [[nodiscard]] double overhang() const { return overhang_; }

  [[nodiscard]] Index vertex_count() const { return count_; }
  [[nodiscard]] Vec3 vertex(Index index) const { return point_of(core_, index); }
  [[nodiscard]] Vec3 corner(Index index) const { return point_of(corners_, index); }

  /// The vertex of the core that lies farthest along `direction`.
  [[nodiscard]] Index support(const Vec3& direction) const { return farthest(core_, direction); }

  /// How far the exact shape reaches along `unit_direction`.
  [[nodiscard]] double extent_along(const Vec3& unit_direction) const;

  [[nodiscard]] std::span<const Face> faces() const { return faces_; }
  [[nodiscard]] std::span<const std::uint8_t> loop_of(const Face& face) const {
    return std::span(loops_).subspan(face.first, face.count);
  }

  /// Of the faces at its farthest corner along `direction`, the one that looks most that way.
  [[nodiscard]] const Face& face_towards(const Vec3& direction) const;

  /// For a triangle: one for each side, or its own corner where it has no neighbour.
  [[nodiscard]] std::span<const Vec3> wings() const { return wings_; }

  /// Starts to load its core.
  [[gnu::always_inline]] void prefetch() const { shatter::prefetch(core_); }

  /// About the centre and with the margin, once turned.
  [[nodiscard]] Box bounds(const Mat3& turn) const;

 private:
  struct Block {
    Lanes x, y, z;

    [[nodiscard]] Lanes along(const Vec3f& d) const { return x * d.x + y * d.y + z * d.z; }
  };
  using Blocks = std::vector<Block>;  ///< The last is filled up with the first point.

  [[nodiscard]] static Vec3 point_of(const Blocks& blocks, Index index) {
    const Block& block = blocks[index / 4];
    return {block.x[index % 4], block.y[index % 4], block.z[index % 4]};
  }
  [[nodiscard]] Blocks blocks_of(std::span<const Vec3> points) const;
  [[nodiscard]] Index farthest(const Blocks& blocks, const Vec3& direction) const;
  void add_face(const Vec3& normal, std::span<const std::uint8_t> loop);
  void find_faces(const Surface& convex);

  Blocks core_;
  Index count_ = 0;
  Vec3 centre_;
  double margin_ = 0, radius_ = 0, size_ = 0, thickness_ = 0, gauge_ = 0, overhang_ = 0;
  Vec3 flat_axis_;
  Blocks corners_;
  std::vector<Face> faces_;
  std::vector<std::uint8_t> loops_;
  std::vector<Vec3> wings_;
};

}  // namespace shatter
