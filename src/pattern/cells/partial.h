#pragma once

#include <vector>

#include "geometry/random.h"
#include "geometry/zone.h"
#include "pattern/cells/voronoi.h"

/// Ways to limit a pattern to a zone. Each puts all that stays whole in `rest_group`.
namespace shatter {

/// The cells of `sites`, which lie in `zone`, hemmed in by the cells of further sites outside it.
[[nodiscard]] std::vector<Region> voronoi_cells_within(const Zone& zone, std::vector<Vec3> sites,
                                                       const Box& space, const Stretch& stretch,
                                                       Random random);

/// For patterns of compact cells: those whose centres are outside `zone` join the rest.
void keep_cells_within(const Zone& zone, Regions& regions, const Box& space);

/// For patterns whose cells run through the whole solid: cuts them off at a convex outline of
/// `zone`.
[[nodiscard]] Regions trim_cells_to(const Zone& zone, Regions regions, const Box& space,
                                    Random random);

}  // namespace shatter
