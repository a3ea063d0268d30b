#pragma once

#include <optional>

#include "geometry/search/bvh.h"

namespace shatter {

/// A point on a surface: (1 - b1 - b2) a + b1 b + b2 c of one triangle.
struct SurfacePoint {
  Index triangle = no_index;
  double b1 = 0, b2 = 0;
  Vec3 position;
  double distance = infinity;  ///< From the query's point or origin.
};

/// Answers spatial questions about a surface, which must outlive it. Safe to share between threads.
class SurfaceIndex {
 public:
  explicit SurfaceIndex(const Surface& surface) : surface_(&surface), bvh_(surface) {}

  [[nodiscard]] const Surface& surface() const { return *surface_; }
  [[nodiscard]] const Bvh& bvh() const { return bvh_; }

  /// For a closed surface: whether its winding number about `point` is above zero.
  [[nodiscard]] bool contains(const Vec3& point) const;

  [[nodiscard]] std::optional<SurfacePoint> nearest(const Vec3& point,
                                                    double max_distance = infinity) const;

  /// Where a ray first meets either side of a triangle.
  [[nodiscard]] std::optional<SurfacePoint> first_hit(const Vec3& origin,
                                                      const Vec3& unit_direction,
                                                      double max_distance = infinity) const;

 private:
  const Surface* surface_;
  Bvh bvh_;
};

}  // namespace shatter
