#include "geometry/corner_normals.h"

#include "base/groups.h"
#include "base/parallel.h"

namespace shatter {
namespace {

/// Past this many triangles around a position, as at the hub of a fan, they are thinned evenly.
constexpr Index most_neighbours = 64;

/// Grows with the angle at `a` much as the angle does, and needs no trigonometry.
double corner_weight(const Vec3& a, const Vec3& b, const Vec3& c) {
  const double scale = length_squared(b - a) * length_squared(c - a);
  return scale > 0 ? std::sqrt(std::abs(1 - dot(b - a, c - a) / std::sqrt(scale))) : 0;
}

}  // namespace

std::vector<Vec3f> corner_normals(const Surface& surface, double crease_degrees,
                                  const std::vector<Index>& groups) {
  const auto group_of = [&](Index corner) { return groups.empty() ? 0 : groups[corner / 3]; };
  const auto position_of = [&](Index corner) { return surface.triangles[corner / 3][corner % 3]; };
  const Index corner_count = 3 * count_of(surface.triangles);

  std::vector<Vec3> face_normals(surface.triangles.size());
  std::vector<float> weights(corner_count);
  parallel_blocks(face_normals.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = surface.corners(t);
      const Vec3 twice_area = double_area_vector(a, b, c);
      // A triangle with no width has no normal worth the name, and borrows its neighbours'.
      if (length(twice_area) <= 1e-9 * (length_squared(b - a) + length_squared(c - a))) continue;
      face_normals[t] = normalized(twice_area);
      weights[3 * t] = static_cast<float>(corner_weight(a, b, c));
      weights[3 * t + 1] = static_cast<float>(corner_weight(b, c, a));
      weights[3 * t + 2] = static_cast<float>(corner_weight(c, a, b));
    }
  });

  const Grouped<> corners_at = group_indices(corner_count, surface.positions.size(), position_of);

  const double least_agreement = std::cos(radians(crease_degrees));
  std::vector<Vec3f> normals(corner_count);
  parallel_blocks(corner_count, 8192, [&](std::size_t begin, std::size_t end) {
    for (auto corner = static_cast<Index>(begin); corner < end; ++corner) {
      if (group_of(corner) == no_index) continue;
      const Vec3& own = face_normals[corner / 3];
      const std::span<const Index> around = corners_at[position_of(corner)];
      Vec3 sum;
      for (std::size_t i = 0; i < around.size(); i += 1 + around.size() / most_neighbours) {
        const Vec3& other = face_normals[around[i] / 3];
        if (group_of(around[i]) != group_of(corner)) continue;
        if (dot(own, other) >= least_agreement || own == Vec3{}) sum += other * weights[around[i]];
      }
      normals[corner] = to_float(normalized(sum, normalized(own)));
    }
  });
  return normals;
}

}  // namespace shatter
