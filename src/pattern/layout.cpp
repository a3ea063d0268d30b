#include "pattern/layout.h"

#include "geometry/directions.h"
#include "geometry/measure.h"

namespace shatter {
namespace {

// The direction in which `form` is greatest, or `usual` if that does nearly as well.
Vec3 strongest_direction(const Mat3& form, const Vec3& usual, double least_share) {
  // Squaring makes each row converge on the leading eigenvector.
  Mat3 power = form;
  for (int i = 0; i < 12 && trace(power) > 0; ++i) {
    power = power * (1 / trace(power));
    power = power * power;
  }
  const auto& [x, y, z] = power.rows;
  const Vec3 best = normalized(power.rows[max_axis({x.x, y.y, z.z})], usual);
  const Vec3 pull = form * usual;
  const bool clearly_better = dot(best, form * best) > 1.002 * dot(usual, pull);
  const bool stands_out = dot(best, form * best) > least_share * trace(form);
  return clearly_better && stands_out ? best : usual;
}

}  // namespace

Box bounds_in(const Mat3& frame, std::span<const Vec3> points) {
  Box box;
  for (const Vec3& point : points) box.add(frame * point);
  return box;
}

Vec3 long_axis(const Surface& surface, double least_share) {
  const Mat3 inertia = shell_mass_properties(surface, 1).inertia;
  const Mat3 spread = diagonal_matrix(Vec3{1, 1, 1} * (trace(inertia) / 2)) - inertia;
  return strongest_direction(spread, unit_axis(max_axis(bounds_of(surface.positions).extent())),
                             least_share);
}

Vec3 thin_axis(const Surface& surface, double least_share) {
  Mat3 facing;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const Vec3 area = surface.area_vector(t);
    facing = facing + outer_product(area, normalized(area));
  }
  // Among equal sides z wins, since that is the side that models face.
  const Vec3 extent = bounds_of(surface.positions).extent();
  return strongest_direction(facing, unit_axis(thinnest_axis(extent)), least_share);
}

}  // namespace shatter
