#pragma once

#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/layout.h"
#include "pattern/options.h"

namespace shatter {

/// Level courses of bricks, laid from the model's lowest corner.
[[nodiscard]] Regions brick_regions(const PatternOptions& options, const Layout& layout,
                                    Random random);

/// Slabs across one axis, or dice across three.
[[nodiscard]] Regions slice_regions(const PatternOptions& options, const Layout& layout,
                                    Random random);

}  // namespace shatter
