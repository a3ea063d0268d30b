#pragma once

#include <vector>

#include "geometry/search/bvh.h"

namespace shatter {

constexpr double distance_squared_to(const Box& box, const Vec3& point) {
  return length_squared(min_each(max_each(point, box.min), box.max) - point);
}

/// Points, with a hierarchy to search them by. Safe to share between threads.
class PointTree {
 public:
  explicit PointTree(std::vector<Vec3> points);

  [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }
  [[nodiscard]] const Bvh& bvh() const { return bvh_; }

  /// There must be at least one point.
  [[nodiscard]] Index nearest(const Vec3& to) const;

  /// Per point: whether an earlier one lies within `distance`.
  [[nodiscard]] std::vector<char> find_repeats(double distance) const;

 private:
  std::vector<Vec3> points_;
  Bvh bvh_;
};

}  // namespace shatter
