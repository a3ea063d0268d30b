#include "cut/boolean/front_windings.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"

namespace shatter {
namespace {

/// Joins the half-edges between whose starts the winding number cannot change.
DisjointSets find_patches(const Surface& surface, const EdgeCrossings& crossings) {
  std::vector<bool> starts_seam(3 * surface.triangles.size());
  for (const TriangleSeam& seam : crossings.seams()) {
    for (const Index t : {seam.first, seam.second}) {
      for (Index k = 0; k < 3; ++k) {
        const Index corner = surface.triangles[t][k];
        if (corner == seam.ends[0] || corner == seam.ends[1]) starts_seam[3 * t + k] = true;
      }
    }
  }
  const Edges edges(surface);
  DisjointSets patches(starts_seam.size());
  for (Index h = 0; h < starts_seam.size(); ++h) {
    const Index next = next_side(h);
    if (starts_seam[next]) continue;
    if (const Index twin = edges.twin(h); twin != no_index) patches.join(twin, next);
    if (crossings.net_step(edge_of(surface.triangles[h / 3], h % 3)) == 0) patches.join(h, next);
  }
  return patches;
}

/// Comes from far away to a point inside the triangle, goes on to the middle of the edge, and then
/// back along the edge.
int probe_winding(const Surface& surface, const Bvh& bvh, const EdgeCrossings& crossings,
                  Index half_edge) {
  const Index own = half_edge / 3;
  const Edge edge = edge_of(surface.triangles[own], half_edge % 3);
  const Vec3 middle = (surface.positions[edge.from] + surface.positions[edge.to]) / 2;
  const Vec3 inner = (middle + surface.corners(own)[(half_edge + 2) % 3]) / 2;
  const Vec3 far{ExactGrid::far_x, inner.y, inner.z};

  int winding = ExactTriangle(surface.corners(own)).height_of(far) > 0 ? 0 : -1;
  bvh.near({inner, far}, [&](Index t) {
    if (t != own) winding += ExactTriangle(surface.corners(t)).passage(far, inner, 1).step;
  });
  bvh.near({min_each(inner, middle), max_each(inner, middle)}, [&](Index t) {
    const Triangle& corners = surface.triangles[t];
    if (std::ranges::count(corners, edge.from) + std::ranges::count(corners, edge.to) == 2) return;
    winding += ExactTriangle(surface.corners(t)).passage(inner, middle, 1).step;
  });
  const bool rising = edge.from < edge.to;
  for (const EdgeCrossing& crossing : crossings.along(edge)) {
    if ((crossing.passage.t < 0.5) != rising) continue;
    winding -= rising ? crossing.passage.step : -crossing.passage.step;
  }
  return winding;
}

}  // namespace

std::vector<int> front_windings(const Surface& on_grid, const Bvh& bvh,
                                const EdgeCrossings& crossings) {
  DisjointSets patches = find_patches(on_grid, crossings);
  std::vector<int> windings(3 * on_grid.triangles.size());
  std::vector<Index> roots;
  for (Index h = 0; h < windings.size(); ++h) {
    if (patches.find(h) == h) roots.push_back(h);
  }
  parallel_for(roots.size(), [&](std::size_t i) {
    windings[roots[i]] = probe_winding(on_grid, bvh, crossings, roots[i]);
  });
  for (Index h = 0; h < windings.size(); ++h) windings[h] = windings[patches.find(h)];
  return windings;
}

}  // namespace shatter
