#include <algorithm>

#include "base/cancellation.h"
#include "read/mesh/polygons.h"
#include "read/mesh/voxels.h"

namespace shatter {
namespace {

using GridPoint = std::array<int, 3>;

/// Adds the faces that look along one axis, `step` being 1 or -1, at an empty cell.
void add_bare_faces(const Voxels& voxels, std::size_t axis, int step, bool close_each_object,
                    std::vector<GridPoint>& corners, Polygons& polygons) {
  const std::size_t u = (axis + (step > 0 ? 1 : 2)) % 3;
  const std::size_t v = 3 - axis - u;
  Vec3 normal;
  normal[axis] = step;
  // The cells are sorted, and so are their neighbours on one side.
  auto next = voxels.cells.begin();
  for (const Voxel& cell : voxels.cells) {
    throw_if_cancelled();
    GridPoint beside = cell.at;
    beside[axis] += step;
    while (next != voxels.cells.end() && next->at < beside) ++next;
    if (next != voxels.cells.end() && next->at == beside &&
        (!close_each_object || next->object == cell.object))
      continue;
    for (int k = 0; k < 4; ++k) {
      GridPoint corner = step > 0 ? beside : cell.at;
      corner[u] += k == 1 || k == 2 ? 1 : 0;
      corner[v] += k >= 2 ? 1 : 0;
      corners.push_back(corner);
      polygons.colors.push_back(voxels.palette[cell.color]);
      polygons.normals.push_back(to_float(normal));
    }
    polygons.sizes.push_back(4);
    polygons.object_of.push_back(cell.object);
    check_triangle_count(2 * polygons.sizes.size(), "the surface of the voxels");
  }
}

}  // namespace

Mesh voxel_surface(const Voxels& voxels, bool close_each_object) {
  Polygons polygons;
  std::vector<GridPoint> corners;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const int step : {-1, 1})
      add_bare_faces(voxels, axis, step, close_each_object, corners, polygons);
  }
  std::vector<GridPoint> points = corners;
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  for (const auto& [x, y, z] : points) polygons.positions.push_back({1.0 * x, 1.0 * y, 1.0 * z});
  for (const GridPoint& corner : corners) {
    const auto found = std::lower_bound(points.begin(), points.end(), corner);
    polygons.corners.push_back(static_cast<Index>(found - points.begin()));
  }
  Mesh mesh = to_mesh_file(std::move(polygons)).mesh;
  mesh.objects = voxels.objects;
  return mesh;
}

}  // namespace shatter
