#include "studio/pick.h"

#include "base/text.h"
#include "geometry/mesh_edits.h"
#include "geometry/outlines.h"
#include "geometry/search/surface_index.h"

namespace shatter {

Value pick_object(const Mesh& mesh, const Vec3& origin, const Vec3& direction) {
  const auto hit = SurfaceIndex(mesh.surface).first_hit(origin, normalized(direction), infinity);
  if (!hit) return {};
  const std::string& name = mesh.objects[mesh.object(hit->triangle)];
  std::vector<Index> triangles;
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    if (mesh.objects[mesh.object(t)] == name) triangles.push_back(t);
  }
  return Value::table({{"object", decode_text(name)},
                       {"material", decode_text(mesh.materials[mesh.material(hit->triangle)].name)},
                       {"alone", triangles.size() == mesh.surface.triangles.size()},
                       {"lines", outline_of(part_of(mesh, triangles).surface)}});
}

}  // namespace shatter
