#pragma once

#include <vector>

#include "geometry/random.h"
#include "pattern/cells/voronoi.h"
#include "pattern/layout.h"
#include "pattern/options.h"

namespace shatter {

/// The sites of `voronoi`, `impact` or `grain`, all in the layout's zone if it has one.
[[nodiscard]] std::vector<Vec3> choose_sites(const PatternOptions& options, const Layout& layout,
                                             const Stretch& stretch, const Random& random);

}  // namespace shatter
