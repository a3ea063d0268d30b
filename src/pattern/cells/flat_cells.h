#pragma once

#include <vector>

#include "cut/region.h"

namespace shatter {

/// The group of the regions that stay whole in a partial fracture.
inline constexpr Index rest_group = 0;

/// The same wall, as the cell across it has it.
constexpr Wall from_other_side(const Wall& wall) {
  return {wall.plane.flipped(), other_side(wall.facet)};
}

/// Gives each new wall a facet of its own.
class WallMaker {
 public:
  WallMaker() = default;

  /// Continues after the facets that `regions` use.
  explicit WallMaker(const Regions& regions);

  Wall make(const Plane& plane) {
    next_ += 2;
    return {plane, next_ - 2};
  }

 private:
  Facet next_ = 0;
};

/// Finishes convex cells: finds their bounds within `space`, and drops the walls that do not matter
/// there and the cells that miss it. Regions with a cutter are left as they are.
[[nodiscard]] Regions fit_cells(std::vector<Region> cells, const Box& space);

/// Refuses a pattern of too many cells. `advice` says which setting to change.
void check_cell_count(double count, const char* advice);

}  // namespace shatter
