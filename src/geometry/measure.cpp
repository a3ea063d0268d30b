#include "geometry/measure.h"

#include "geometry/edges.h"

namespace shatter {
namespace {

/// Integrals of 1, p and p p^T, with p measured from a point near the body to keep precision.
struct Moments {
  Vec3 origin;
  double zeroth = 0;
  Vec3 first;
  Vec3 squares;   ///< xx, yy, zz
  Vec3 products;  ///< xy, yz, zx
};

/// Integrates over the simplices that the triangles span: `corner_count` is 3 for the triangles
/// themselves, and 4 for the tetrahedra that they form with the origin.
template <typename Weight>
Moments integrate(const Surface& surface, double corner_count, Weight weight_of) {
  Moments moments;
  if (surface.triangles.empty()) return moments;
  moments.origin = surface.positions[surface.triangles[0][0]];
  const auto shifted = [](const Vec3& p) { return times_each(p, {p.y, p.z, p.x}); };
  for (const auto& [i, j, k] : surface.triangles) {
    const Vec3 a = surface.positions[i] - moments.origin;
    const Vec3 b = surface.positions[j] - moments.origin;
    const Vec3 c = surface.positions[k] - moments.origin;
    const Vec3 s = a + b + c;
    const double weight = weight_of(a, b, c);
    moments.zeroth += weight;
    moments.first += s * weight;
    moments.squares +=
        (times_each(a, a) + times_each(b, b) + times_each(c, c) + times_each(s, s)) * weight;
    moments.products += (shifted(a) + shifted(b) + shifted(c) + shifted(s)) * weight;
  }
  moments.first *= 1 / corner_count;
  moments.squares *= 1 / (corner_count * (corner_count + 1));
  moments.products *= 1 / (corner_count * (corner_count + 1));
  return moments;
}

MassProperties about_centre(const Moments& moments) {
  if (moments.zeroth == 0) return {0, moments.origin, {}};
  const Vec3 centre = moments.first / moments.zeroth;
  const Vec3& s = moments.squares;
  const Vec3& p = moments.products;
  const Mat3 spread = Mat3{{Vec3{s.x, p.x, p.z}, Vec3{p.x, s.y, p.y}, Vec3{p.z, p.y, s.z}}} -
                      outer_product(centre, centre) * moments.zeroth;
  return {moments.zeroth, moments.origin + centre,
          diagonal_matrix({1, 1, 1}) * trace(spread) - spread};
}

}  // namespace

MassProperties mass_properties(const Surface& closed) {
  return about_centre(integrate(closed, 4, [](const Vec3& a, const Vec3& b, const Vec3& c) {
    return dot(a, cross(b, c)) * (1.0 / 6);
  }));
}

MassProperties shell_mass_properties(const Surface& surface, double thickness) {
  MassProperties mass =
      about_centre(integrate(surface, 3, [=](const Vec3& a, const Vec3& b, const Vec3& c) {
        return length(double_area_vector(a, b, c)) * 0.5 * thickness;
      }));
  // The thickness itself, which keeps the inertia of a narrow strip above zero.
  mass.inertia =
      mass.inertia + diagonal_matrix({1, 1, 1}) * (mass.volume * thickness * thickness / 12);
  return mass;
}

double volume_of(const Surface& closed) {
  if (closed.triangles.empty()) return 0;
  const Vec3 origin = closed.positions[closed.triangles[0][0]];
  double sum = 0;
  for (std::size_t t = 0; t < closed.triangles.size(); ++t) {
    sum += dot(closed.positions[closed.triangles[t][0]] - origin, closed.area_vector(t));
  }
  return sum / 3;
}

double area_of(const Surface& surface) {
  double sum = 0;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) sum += length(surface.area_vector(t));
  return sum;
}

bool is_closed(const Surface& surface) { return Edges(surface).are_closed(); }

}  // namespace shatter
