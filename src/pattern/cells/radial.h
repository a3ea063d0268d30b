#pragma once

#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/layout.h"
#include "pattern/options.h"

namespace shatter {

/// Cracks that run out from a point and fork, joined by broken rings, all straight along an axis.
[[nodiscard]] Regions radial_regions(const PatternOptions& options, const Layout& layout,
                                     Random random);

}  // namespace shatter
