#pragma once

#include <limits>
#include <span>

#include "geometry/vec.h"

namespace shatter {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned box; empty until something is added.
struct Box {
  Vec3 min{infinity, infinity, infinity};
  Vec3 max{-infinity, -infinity, -infinity};

  constexpr void add(const Vec3& point) { add(Box{point, point}); }
  constexpr void add(const Box& other) {
    min = min_each(min, other.min);
    max = max_each(max, other.max);
  }

  [[nodiscard]] constexpr bool empty() const {
    return min.x > max.x || min.y > max.y || min.z > max.z;
  }
  [[nodiscard]] constexpr Vec3 centre() const { return (min + max) * 0.5; }
  [[nodiscard]] constexpr Vec3 extent() const { return max - min; }

  /// The longest side.
  [[nodiscard]] constexpr double size() const { return extent()[max_axis(extent())]; }

  [[nodiscard]] constexpr Box padded(double margin) const {
    return {min - Vec3{margin, margin, margin}, max + Vec3{margin, margin, margin}};
  }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
  }
  [[nodiscard]] constexpr bool contains(const Vec3& point) const {
    return overlaps({point, point});
  }
};

constexpr Box intersection(const Box& a, const Box& b) {
  return {max_each(a.min, b.min), min_each(a.max, b.max)};
}

constexpr Box bounds_of(std::span<const Vec3> points) {
  Box box;
  for (const Vec3& point : points) box.add(point);
  return box;
}

}  // namespace shatter
