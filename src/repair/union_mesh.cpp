#include "repair/union_mesh.h"

#include "geometry/mesh_edits.h"
#include "repair/orient.h"

namespace shatter {

Mesh mesh_of_union(const Piece& united, const Mesh& mesh, Index given_count) {
  const Surface& surface = united.surface;
  std::vector<bool> in_pocket(surface.triangles.size());
  if (given_count < mesh.surface.triangles.size()) {
    for (const std::vector<Index>& shell : find_shells(surface, Edges(surface))) {
      double area = 0;
      double added_area = 0;
      for (const Index t : shell) {
        const double own = length(surface.area_vector(t));
        area += own;
        added_area += united.origins[t].source() >= given_count ? own : 0;
      }
      if (added_area < 0.4 * area || shell_volume(surface, shell) > 0) continue;
      for (const Index t : shell) in_pocket[t] = true;
    }
  }
  Mesh result = empty_like(mesh);
  result.surface.positions = surface.positions;
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    if (!in_pocket[t])
      add_triangle_like(result, surface.triangles[t], mesh, united.origins[t].source());
  }
  return result;
}

}  // namespace shatter
