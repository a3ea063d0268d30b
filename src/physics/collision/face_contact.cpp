// A whole contact manifold at once, by Sutherland and Hodgman's clipping.

#include "physics/collision/face_contact.h"

#include <algorithm>

namespace shatter {
namespace {

/// A face that leans further from the normal than this cosine cannot be measured against.
constexpr double steepest_reference = 0.5;

using Corners = std::vector<Vec3>;

/// Keeps what lies where dot(point - on_plane, inward) is not negative.
void clip_corners(Corners& polygon, const Vec3& on_plane, const Vec3& inward, Corners& spare) {
  spare.clear();
  Vec3 last = polygon.back();
  double last_height = dot(last - on_plane, inward);
  for (const Vec3& point : polygon) {
    const double height = dot(point - on_plane, inward);
    if ((height < 0) != (last_height < 0)) {
      spare.push_back(lerp(last, point, last_height / (last_height - height)));
    }
    if (height >= 0) spare.push_back(point);
    last = point;
    last_height = height;
  }
  polygon.swap(spare);
}

/// The deepest point, the one farthest from it, and the two that add the most area.
FacePatch widest_four(std::span<const FacePatch::Point> points, const Vec3& normal, double level,
                      double same_point) {
  using Point = FacePatch::Point;
  // Among points that are level, a fixed direction chooses, so that the choice does not flicker.
  constexpr Vec3 skew{0.74, 0.53, 0.41};
  const double lowest = std::ranges::min(points, {}, &Point::gap).gap + level;
  const Point first = std::ranges::max(
      points, {}, [&](const Point& p) { return p.gap <= lowest ? dot(p.on_a, skew) : -infinity; });
  FacePatch patch{{first}, 1};
  const Point far = std::ranges::max(
      points, {}, [&](const Point& p) { return length_squared(p.on_a - first.on_a); });
  if (distance(far.on_a, first.on_a) <= same_point) return patch;
  patch.points[patch.count++] = far;
  const Vec3 across = normalized(cross(normal, far.on_a - first.on_a));
  const auto aside = [&](const Point& p) { return dot(p.on_a - first.on_a, across); };
  const auto [left, right] = std::ranges::minmax(points, {}, aside);
  if (aside(left) < -same_point) patch.points[patch.count++] = left;
  if (aside(right) > same_point) patch.points[patch.count++] = right;
  return patch;
}

}  // namespace

FacingFaces facing_faces(const HullPairView& pair, const Vec3& normal) {
  const Hull::Face& a = pair.a.face_towards(-normal);
  const Hull::Face& b = pair.b.face_towards(transposed(pair.turn) * normal);
  return {&a, &b, -to_double(a.normal), pair.turn * to_double(b.normal)};
}

double gap_along(const HullPairView& pair, const Vec3& normal) {
  return -dot(pair.offset, normal) - pair.a.extent_along(-normal) -
         pair.b.extent_along(transposed(pair.turn) * normal);
}

FacePatch face_patch(const HullPairView& pair, const FacingFaces& faces, const Vec3& normal,
                     const GapRange& range) {
  const bool a_leads = dot(faces.normal_a, normal) > dot(faces.normal_b, normal);
  const Vec3& plane_normal = a_leads ? faces.normal_a : faces.normal_b;
  const double slant = dot(plane_normal, normal);
  if (slant < steepest_reference) return {};

  thread_local struct {
    Corners a, b, spare;
    std::vector<FacePatch::Point> points;
  } scratch;
  auto& [on_a, on_b, spare, points] = scratch;
  on_a.clear();
  on_b.clear();
  for (const Index v : pair.a.loop_of(*faces.a)) on_a.push_back(pair.a.corner(v));
  for (const Index v : pair.b.loop_of(*faces.b)) {
    on_b.push_back(pair.offset + pair.turn * pair.b.corner(v));
  }
  const Corners& reference = a_leads ? on_a : on_b;
  Corners& incident = a_leads ? on_b : on_a;
  const Vec3 outward = a_leads ? -normal : normal;
  Vec3 last = reference.back();
  for (const Vec3& corner : reference) {
    clip_corners(incident, corner, cross(outward, corner - last), spare);
    if (incident.empty()) return {};
    last = corner;
  }

  points.clear();
  for (const Vec3& point : incident) {
    const double height = dot(point - reference.front(), plane_normal) / slant;
    const double gap = a_leads ? -height : height;
    if (gap < range.least || gap > range.greatest) continue;
    points.push_back({a_leads ? point + normal * gap : point, gap});
  }
  if (points.empty()) return {};
  constexpr double same_point_share = 0.02;
  return widest_four(points, normal, range.level,
                     same_point_share * std::min(pair.a.gauge(), pair.b.gauge()));
}

}  // namespace shatter
