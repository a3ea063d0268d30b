#include "stress/crack/splitting.h"

namespace shatter {
namespace {

/// A frame of bars may take a crack through each before it parts.
constexpr std::size_t max_cracks_per_split = 24;

FlatCrack flat_crack(const Elasticity& elasticity, const WeakSpot& start) {
  const Body& body = elasticity.body();
  // An uneven blend of the corners keeps the plane off the nodes and cell centres of a voxel grid.
  const auto [a, b, c, d] = body.tetrahedra.corners(start.element);
  FlatCrack crack{plane_through(0.37 * a + 0.29 * b + 0.19 * c + 0.15 * d, start.direction),
                  {start.element}};
  Marks seen = elasticity.removed();
  seen[start.element] = 1;
  body.graph.spread(crack.elements, [&](Index, Index to) {
    if (seen[to]) return false;
    seen[to] = 1;
    int above = 0;
    for (const Vec3& corner : body.tetrahedra.corners(to)) {
      if (crack.plane.height_of(corner) > 0) ++above;
    }
    return above > 0 && above < 4;
  });
  return crack;
}

}  // namespace

std::vector<std::vector<Index>> remove_crumbs(Elasticity& elasticity, std::size_t least) {
  auto parts = connected_parts(elasticity.body().graph, elasticity.removed());
  for (; !parts.empty() && parts.back().size() < least; parts.pop_back()) {
    for (const Index element : parts.back()) elasticity.remove(element);
  }
  return parts;
}

Split split_by_planes(Elasticity& elasticity, WeakSpot start) {
  Split split;
  while (start.element != no_index && split.cracks.size() < max_cracks_per_split) {
    split.cracks.push_back(flat_crack(elasticity, start));
    for (const Index element : split.cracks.back().elements) elasticity.remove(element);
    split.parts = remove_crumbs(elasticity, least_part_elements);
    if (split.parts.size() != 1) break;
    elasticity.improve(crack_tolerance, crack_iterations);
    start = WeakSpotFinder(elasticity).find();
  }
  return split;
}

}  // namespace shatter
