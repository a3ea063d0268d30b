#pragma once

#include "physics/collision/distance.h"

namespace shatter {

/// The face that each of two hulls turns to the other.
struct FacingFaces {
  const Hull::Face* a = nullptr;
  const Hull::Face* b = nullptr;
  Vec3 normal_a, normal_b;  ///< In the first's axes, and both pointing from the second to it.
};

/// Both hulls must have faces. `normal` is as in Separation.
[[nodiscard]] FacingFaces facing_faces(const HullPairView& pair, const Vec3& normal);

/// The gap between the exact shapes along `normal`; below 0 if they overlap.
[[nodiscard]] double gap_along(const HullPairView& pair, const Vec3& normal);

/// Up to four points that span where two faces lie over each other.
struct FacePatch {
  struct Point {
    Vec3 on_a;  ///< In the first's axes.
    double gap = 0;
  };
  std::array<Point, 4> points;
  std::size_t count = 0;
};

/// Which gaps matter.
struct GapRange {
  double least = 0, greatest = 0;
  double level = 0;  ///< Gaps that differ by less count as the same.
};

/// Clips one face by the other, looking along `normal`.
[[nodiscard]] FacePatch face_patch(const HullPairView& pair, const FacingFaces& faces,
                                   const Vec3& normal, const GapRange& range);

}  // namespace shatter
