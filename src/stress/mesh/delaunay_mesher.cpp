#include "stress/mesh/delaunay_mesher.h"

#include "base/parallel.h"
#include "geometry/cell_grid.h"
#include "stress/mesh/delaunay.h"
#include "stress/mesh/slivers.h"
#include "stress/mesh/surface_nodes.h"

namespace shatter {
namespace {

/// A shaken body-centred lattice, whose Delaunay elements are all well shaped. It has twelve to a
/// cell, so cells of 1.35 sizes give five for each cubic size.
std::vector<Vec3> interior_nodes(const SurfaceIndex& solid, const Box& box, double size,
                                 const Random& random) {
  const CellGrid grid = fitted_grid(box, 1.35 * size);
  std::vector<std::vector<Vec3>> layers(grid.counts[2]);
  parallel_for(layers.size(), [&](std::size_t z) {
    Random shake = random.fork(z);
    for (int i = 0; i < grid.counts[0] * grid.counts[1]; ++i) {
      const CellGrid::Place cell = CellGrid::moved(grid.place(i), 2, static_cast<int>(z));
      for (const Vec3& regular : {grid.corner(cell), grid.centre(cell)}) {
        const Vec3 point = regular + shake.in_unit_ball() * (0.25 * size);
        if (solid.contains(point) && !solid.nearest(point, 0.45 * size)) layers[z].push_back(point);
      }
    }
  });
  std::vector<Vec3> points;
  for (const auto& layer : layers) points.insert(points.end(), layer.begin(), layer.end());
  return points;
}

}  // namespace

Tetrahedra delaunay_tetrahedra(const SurfaceIndex& solid, double size, Random random) {
  const Box box = bounds_of(solid.surface().positions);
  std::vector<Vec3> points = surface_nodes(solid.surface(), size, random.fork(0));
  const std::size_t surface_count = points.size();
  for (const Vec3& point : interior_nodes(solid, box, size, random.fork(1)))
    points.push_back(point);
  if (points.size() < 4) return {};

  // Neighbours in space become neighbours in memory, which the solver's sweeps need.
  const CellGrid grid = fitted_grid(box, size);
  std::vector<std::pair<Index, Index>> order;
  order.reserve(points.size());
  for (const Vec3& point : points) {
    order.emplace_back(grid.index(grid.cell_at(point)), count_of(order));
  }
  std::sort(order.begin(), order.end());
  Tetrahedra mesh;
  Marks movable;
  for (const auto& [cell, point] : order) {
    mesh.nodes.push_back(points[point]);
    movable.push_back(point >= surface_count);
  }

  for (const Tetrahedron& element : delaunay_elements(mesh.nodes, size, random.fork(2))) {
    const std::size_t last = mesh.elements.size();
    mesh.elements.push_back(element);
    if (mesh.volume(last) < 0) std::swap(mesh.elements[last][0], mesh.elements[last][1]);
    if (!solid.contains(mesh.centroid(last))) mesh.elements.pop_back();
  }
  remove_slivers(mesh, movable, random.fork(3));
  return mesh;
}

}  // namespace shatter
