#include "geometry/search/surface_index.h"

#include <algorithm>

namespace shatter {
namespace {

/// Which side of the edge from a to b the origin is on, seen along x. A tie is broken by moving the
/// origin a little, and swapping a and b negates the answer exactly, so a ray through an edge or a
/// corner meets just one of the triangles there.
int side_along_x(const Vec3& a, const Vec3& b) {
  for (const double value : {a.y * b.z - a.z * b.y, a.z - b.z, b.y - a.y}) {
    if (value != 0) return value > 0 ? 1 : -1;
  }
  return 0;
}

double gap_squared(const Box& box, const Vec3& point) {
  return length_squared(point - min_each(max_each(point, box.min), box.max));
}

/// Or no point at all, if the triangle's plane is plainly further than `reach`.
SurfacePoint nearest_on_triangle(const Surface& surface, Index triangle, const Vec3& point,
                                 double reach) {
  const std::array<Vec3, 3> corners = surface.corners(triangle);
  const Vec3 &a = corners[0], &b = corners[1], &c = corners[2];
  SurfacePoint best;
  const auto consider = [&](double b1, double b2) {
    const Vec3 position = a + (b - a) * b1 + (c - a) * b2;
    const double gap = distance(position, point);
    if (gap < best.distance) best = {triangle, b1, b2, position, gap};
  };
  const Vec3 normal = double_area_vector(a, b, c);
  if (const double scale = length_squared(normal); scale > 0) {
    // Rounding turns the normal of a sliver, so its plane tells nothing.
    const double height = dot(point - a, normal);
    if (height * height > 1.01 * reach * reach * scale &&
        scale > 1e-12 * length_squared(b - a) * length_squared(c - a)) {
      return best;
    }
    const double b1 = dot(cross(point - a, c - a), normal) / scale;
    const double b2 = dot(cross(b - a, point - a), normal) / scale;
    if (b1 >= 0 && b2 >= 0 && b1 + b2 <= 1) {
      consider(b1, b2);
      return best;
    }
  }
  const auto along = [&](const Vec3& from, const Vec3& to) {
    const double scale = length_squared(to - from);
    return scale > 0 ? std::clamp(dot(point - from, to - from) / scale, 0.0, 1.0) : 0.0;
  };
  consider(along(a, b), 0);
  consider(0, along(a, c));
  consider(1 - along(b, c), along(b, c));
  return best;
}

bool ray_meets_box(const Box& box, const Vec3& origin, const Vec3& direction, double reach) {
  double enter = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double low = box.min[axis] - origin[axis];
    const double high = box.max[axis] - origin[axis];
    if (direction[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
    reach = std::min(reach, std::max(low / direction[axis], high / direction[axis]));
  }
  return enter <= reach * (1 + 1e-12);
}

}  // namespace

bool SurfaceIndex::contains(const Vec3& point) const {
  int winding = 0;
  bvh_.near({point, {infinity, point.y, point.z}}, [&](Index triangle) {
    const Triangle& corners = surface_->triangles[triangle];
    const Vec3 a = surface_->positions[corners[0]] - point;
    const Vec3 b = surface_->positions[corners[1]] - point;
    const Vec3 c = surface_->positions[corners[2]] - point;
    const int side = side_along_x(a, b);
    if (side != side_along_x(b, c) || side != side_along_x(c, a)) return;
    if (dot(a, cross(b, c)) * side > 0) winding += side;
  });
  return winding > 0;
}

std::optional<SurfacePoint> SurfaceIndex::nearest(const Vec3& point, double max_distance) const {
  const std::vector<Bvh::Node>& nodes = bvh_.nodes();
  if (nodes.empty()) return std::nullopt;
  SurfacePoint best{.distance = max_distance};
  // Goes into the nearer child first, which Bvh::walk cannot.
  const auto search = [&](const auto& self, Index at, double gap) -> void {
    if (gap > best.distance * best.distance) return;
    const Bvh::Node& node = nodes[at];
    if (node.is_leaf()) {
      for (Index i = node.begin; i < node.end; ++i) {
        const SurfacePoint found =
            nearest_on_triangle(*surface_, bvh_.items()[i], point, best.distance);
        if (found.distance <= best.distance) best = found;
      }
      return;
    }
    const double first = gap_squared(nodes[at + 1].box, point);
    const double second = gap_squared(nodes[node.second_child].box, point);
    if (first <= second) self(self, at + 1, first);
    self(self, node.second_child, second);
    if (first > second) self(self, at + 1, first);
  };
  search(search, 0, gap_squared(nodes[0].box, point));
  return best.triangle == no_index ? std::nullopt : std::optional(best);
}

std::optional<SurfacePoint> SurfaceIndex::first_hit(const Vec3& origin, const Vec3& unit_direction,
                                                    double max_distance) const {
  constexpr double slack = 1e-12;  // So that a ray cannot slip between two triangles.
  SurfacePoint best{.distance = max_distance};
  bvh_.walk(
      [&](const Box& box) { return ray_meets_box(box, origin, unit_direction, best.distance); },
      [&](Index triangle) {
        const auto [a, b, c] = surface_->corners(triangle);
        const Vec3 normal = double_area_vector(a, b, c);
        const double approach = dot(unit_direction, normal);
        if (approach == 0) return;
        const double travel = dot(a - origin, normal) / approach;
        if (travel < 0 || travel > best.distance) return;
        const Vec3 across = cross(a - origin, unit_direction);
        const double b1 = dot(across, c - a) / approach;
        const double b2 = -dot(across, b - a) / approach;
        if (b1 < -slack || b2 < -slack || b1 + b2 > 1 + slack) return;
        best = {triangle, b1, b2, origin + unit_direction * travel, travel};
      });
  return best.triangle == no_index ? std::nullopt : std::optional(best);
}

}  // namespace shatter
