#pragma once

#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/layout.h"

namespace shatter {

/// About `layout.shards` fragments whose sizes follow a power law. The large ones are groups of
/// cells, and so often concave. The small ones are wedges along the cracks between those.
[[nodiscard]] Regions natural_regions(const Layout& layout, const Random& random);

/// The share of the whole below which a piece of such a pattern is only a sliver.
[[nodiscard]] double natural_sliver_share(int fragments);

}  // namespace shatter
