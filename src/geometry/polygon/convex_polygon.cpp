#include "geometry/polygon/convex_polygon.h"

namespace shatter {

void keep_below(const ConvexPolygon& polygon, const Plane& plane, ConvexPolygon& kept) {
  kept.clear();
  if (polygon.empty()) return;
  Vec3 from = polygon.back();
  double from_height = plane.height_of(from);
  for (const Vec3& to : polygon) {
    const double height = plane.height_of(to);
    if ((from_height < 0 && height > 0) || (from_height > 0 && height < 0)) {
      kept.push_back(lerp(from, to, from_height / (from_height - height)));
    }
    if (height <= 0) kept.push_back(to);
    from = to;
    from_height = height;
  }
  if (kept.size() < 3) kept.clear();
}

std::array<Plane, 3> side_planes(const std::array<Vec3, 3>& triangle, const Vec3& normal) {
  const auto side = [&](const Vec3& from, const Vec3& to) {
    return plane_through(from, normalized(cross(to - from, normal)));
  };
  const auto& [a, b, c] = triangle;
  return {side(a, b), side(b, c), side(c, a)};
}

AreaSum area_sum(const ConvexPolygon& polygon) {
  AreaSum sum;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    sum.add_triangle(polygon[0], polygon[i - 1], polygon[i]);
  }
  return sum;
}

}  // namespace shatter
