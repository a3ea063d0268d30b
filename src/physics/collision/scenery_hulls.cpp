#include "physics/collision/scenery_hulls.h"

#include <bit>

#include "base/index_table.h"
#include "geometry/edges.h"
#include "geometry/shapes.h"

namespace shatter {

Hull box_hull(const Box& box, double unit) {
  constexpr double widest_margin = 0.05;
  constexpr double thinnest = 1e-3;
  const Vec3 lacking = max_each(Vec3{1, 1, 1} * (thinnest * unit) - box.extent(), {}) / 2;
  return Hull::filling(box_surface({box.min - lacking, box.max + lacking}), widest_margin * unit);
}

std::vector<Hull> triangle_hulls(const Surface& mesh, double unit) {
  TupleNumbers<3> numbers(mesh.positions.size());
  Surface welded;
  std::vector<Index> welded_of;
  for (const Vec3& position : mesh.positions) {
    const Vec3f rounded = to_float(position + Vec3{});
    const auto [number, is_new] = numbers.insert(std::bit_cast<TupleNumbers<3>::Tuple>(rounded));
    if (is_new) welded.positions.push_back(position);
    welded_of.push_back(number);
  }
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    const auto& [a, b, c] = mesh.triangles[t];
    const Triangle triangle{welded_of[a], welded_of[b], welded_of[c]};
    if (!is_pinched(triangle) && mesh.area_vector(t) != Vec3{})
      welded.triangles.push_back(triangle);
  }

  const Edges edges(welded);
  std::vector<Hull> hulls;
  for (Index t = 0; t < welded.triangles.size(); ++t) {
    std::array<std::optional<Vec3>, 3> wings;
    for (Index k = 0; k < 3; ++k) {
      const Index twin = edges.twin(3 * t + k);
      if (twin != no_index) wings[k] = welded.positions[apex_of(welded, twin)];
    }
    hulls.push_back(Hull::triangle(welded.corners(t), wings, unit));
  }
  return hulls;
}

}  // namespace shatter
