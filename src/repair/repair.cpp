#include "repair/repair.h"

#include "base/fail.h"
#include "geometry/mesh_edits.h"
#include "repair/weld.h"

namespace shatter {

Solid repair(Mesh mesh, const RepairOptions& /*options*/, RepairReport& report) {
  mesh.skin.clear();
  drop_unused_positions(mesh);
  if (const std::size_t count = weld_equal(mesh.surface))
    report.push_back({RepairStep::weld, count});
  drop_unused_positions(mesh);
  if (const std::size_t count = Edges(mesh.surface).unbalanced_count()) {
    fail(ErrorKind::input, "is not closed: it has {} open edges", count);
  }
  return {std::move(mesh)};
}

}  // namespace shatter
