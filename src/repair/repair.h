#pragma once

#include <string>
#include <vector>

#include "geometry/mesh.h"
#include "repair/options.h"
#include "repair/triangle_groups.h"

namespace shatter {

/// A step that changed the mesh.
struct RepairAction {
  RepairStep step = RepairStep::weld;
  std::size_t count = 0;  ///< Of the things that describe() names; 0 for a union that failed.

  /// Whether the model now fills other space than the file says. Tidying does not change that, and
  /// nor does fusing parts that only touch.
  [[nodiscard]] bool changes_shape() const { return step >= RepairStep::fill && !only_touching; }

  bool only_touching = false;  ///< For a union.
};

/// In the order of the chain, each step at most once, but for a union that failed in one part and
/// not in another. Empty for a sound mesh.
using RepairReport = std::vector<RepairAction>;

/// Adds an action to a report, in its place.
void note(RepairReport& report, const RepairAction& action);

/// Such as "filled 3 holes".
[[nodiscard]] std::string describe(const RepairAction& action);

/// Makes a solid of any mesh, changing only what it must, and adds what it did to `report`. Throws
/// an input error, with no file name, if the steps allowed are not enough or nothing has any area.
[[nodiscard]] Solid repair(Mesh mesh, const RepairOptions& options, RepairReport& report);

enum class PartsBy { object, connection };

/// Repairs each object, or each connected part with its cavities, by itself. The solids may touch
/// and overlap. The first has the materials and object names of `mesh`, which serve all.
[[nodiscard]] std::vector<Solid> repair_parts(const Mesh& mesh, PartsBy parts,
                                              const RepairOptions& options, RepairReport& report);

/// The same for any groups of triangles. One with no area gives no solid, so `group_of` is set to
/// the group of each.
[[nodiscard]] std::vector<Solid> repair_groups(const Mesh& mesh, const Groups& groups,
                                               const RepairOptions& options, RepairReport& report,
                                               std::vector<Index>& group_of);

}  // namespace shatter
