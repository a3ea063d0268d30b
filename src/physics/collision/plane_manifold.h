#pragma once

#include "geometry/box.h"
#include "geometry/plane.h"
#include "physics/world/body.h"

namespace shatter {

/// A solid half of space, which lies below `plane` and moves with `body`.
struct HalfSpace {
  Plane plane;
  const RigidBody& body;
  Index body_index;
};

/// At most 0 for a body that is clear of the plane.
[[nodiscard]] double depth_below(const RigidBody& body, const Plane& plane);

/// The contact between one body and one plane, from step to step.
class PlaneManifold {
 public:
  /// Appends a few points of the outline that may reach the plane within `seconds`.
  void find_contacts(const RigidBody& body, Index body_index, const HalfSpace& space, double size,
                     double seconds, std::vector<ContactPoint>& contacts);

  /// How far the body has sunk in, past the depth at which it began.
  [[nodiscard]] double depth(const RigidBody& body, const Plane& plane) const;

  /// The touch of a piece of this one's body.
  [[nodiscard]] PlaneManifold for_piece() const {
    PlaneManifold piece;
    piece.allowed_overlap_ = allowed_overlap_;
    return piece;
  }

 private:
  struct Corner {
    Index vertex = no_index;
    WarmStart warm_start;
  };

  void choose(std::span<const Vec3> outline, const Vec3& up, std::vector<Index>& near) const;

  std::array<Corner, 8> corners_;
  double allowed_overlap_ = infinity;  ///< As for a HullPair.
};

}  // namespace shatter
