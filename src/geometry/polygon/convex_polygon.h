#pragma once

#include <array>
#include <vector>

#include "geometry/plane.h"

namespace shatter {

/// The corners of a flat, convex polygon, in order.
using ConvexPolygon = std::vector<Vec3>;

/// Sets `kept` to the part of `polygon` below `plane`.
void keep_below(const ConvexPolygon& polygon, const Plane& plane, ConvexPolygon& kept);

/// The planes through the edges of a triangle, along `normal`, with the triangle below them.
[[nodiscard]] std::array<Plane, 3> side_planes(const std::array<Vec3, 3>& triangle,
                                               const Vec3& normal);

/// An area, and what is needed to find its centre and direction after adding others to it.
struct AreaSum {
  double area = 0;
  Vec3 moment;  ///< The centre times the area.
  Vec3 vector;  ///< The normal times the area.

  void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 twice = double_area_vector(a, b, c);
    const double size = length(twice) / 2;
    add({size, (a + b + c) * (size * (1.0 / 3)), twice * 0.5});
  }
  void add(const AreaSum& other) {
    area += other.area;
    moment += other.moment;
    vector += other.vector;
  }
};

[[nodiscard]] AreaSum area_sum(const ConvexPolygon& polygon);

}  // namespace shatter
