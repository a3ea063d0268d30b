#include "cut/boolean/triangle_contact.h"

#include <algorithm>

namespace shatter {
namespace {

using CornerPoints = std::array<Vec3, 3>;

/// How the corners of one triangle lie about the plane of another.
struct PlaneSides {
  Vec3 normal;                      ///< Of the plane; twice as long as its triangle's area.
  std::array<double, 3> heights{};  ///< Times the normal's length; zero within the tolerance.
  int above = 0, below = 0;

  [[nodiscard]] bool all_in_plane() const { return above + below == 0; }
  [[nodiscard]] bool straddles() const { return above > 0 && below > 0; }

  /// Whether at most one corner reaches the plane.
  [[nodiscard]] bool stays_clear() const { return !straddles() && above + below >= 2; }
};

PlaneSides sides_about(const CornerPoints& base, const CornerPoints& other, double tolerance) {
  PlaneSides sides;
  sides.normal = double_area_vector(base[0], base[1], base[2]);
  const double limit = tolerance * tolerance * length_squared(sides.normal);
  for (std::size_t k = 0; k < 3; ++k) {
    const double height = dot(sides.normal, other[k] - base[0]);
    if (height * height <= limit) continue;
    sides.heights[k] = height;
    ++(height > 0 ? sides.above : sides.below);
  }
  return sides;
}

bool is_sliver(const CornerPoints& c, const Vec3& normal, double tolerance) {
  const double longest = std::max(
      {length_squared(c[1] - c[0]), length_squared(c[2] - c[1]), length_squared(c[0] - c[2])});
  return length_squared(normal) <= tolerance * tolerance * longest;
}

/// Whether `other` lies outside one edge of `base`, seen along `normal`.
bool an_edge_separates(const CornerPoints& base, const Vec3& normal, const CornerPoints& other,
                       double tolerance) {
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3 inward = cross(normal, base[(k + 1) % 3] - base[k]);
    const double reach = std::max({dot(inward, other[0] - base[k]), dot(inward, other[1] - base[k]),
                                   dot(inward, other[2] - base[k])});
    if (reach <= 0 || reach * reach <= tolerance * tolerance * length_squared(inward)) return true;
  }
  return false;
}

/// Whether the line segment in which `other` meets the plane of `base` enters its inside.
bool section_enters(const CornerPoints& base, const CornerPoints& other, const PlaneSides& sides,
                    double tolerance) {
  std::array<Vec3, 3> ends;
  std::size_t count = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const double here = sides.heights[k];
    const double next = sides.heights[(k + 1) % 3];
    if (here == 0) {
      ends[count++] = other[k];
    } else if (next != 0 && (here > 0) != (next > 0)) {
      ends[count++] = lerp(other[k], other[(k + 1) % 3], here / (here - next));
    }
  }
  double first = 0;
  double last = 1;
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3 inward = normalized(cross(sides.normal, base[(k + 1) % 3] - base[k]));
    const double start = dot(inward, ends[0] - base[k]) - tolerance;
    const double end = dot(inward, ends[1] - base[k]) - tolerance;
    if (start <= 0 && end <= 0) return false;
    if (start < 0) first = std::max(first, start / (start - end));
    if (end < 0) last = std::min(last, start / (start - end));
  }
  return first < last;
}

}  // namespace

TriangleContact contact_between(const CornerPoints& a, const CornerPoints& b, double tolerance) {
  const PlaneSides about_a = sides_about(a, b, tolerance);
  if (about_a.stays_clear()) return TriangleContact::apart;
  const PlaneSides about_b = sides_about(b, a, tolerance);
  if (about_b.stays_clear()) return TriangleContact::apart;
  if (an_edge_separates(a, about_a.normal, b, tolerance) &&
      (about_a.all_in_plane() || about_b.all_in_plane())) {
    return TriangleContact::apart;
  }
  if (is_sliver(a, about_a.normal, tolerance) || is_sliver(b, about_b.normal, tolerance)) {
    return TriangleContact::apart;
  }
  if (about_a.all_in_plane() || about_b.all_in_plane()) {
    return an_edge_separates(b, about_b.normal, a, tolerance) ? TriangleContact::apart
                                                              : TriangleContact::overlapping;
  }
  if (!section_enters(a, b, about_a, tolerance) && !section_enters(b, a, about_b, tolerance)) {
    return TriangleContact::apart;
  }
  return about_a.straddles() && about_b.straddles() ? TriangleContact::crossing
                                                    : TriangleContact::touching;
}

}  // namespace shatter
