#pragma once

#include "cut/region.h"
#include "stress/crack/border_net.h"

namespace shatter {

/// One closed cutter for each piece that has any territory. Quads in one plane become one facet,
/// with no corner inside it.
[[nodiscard]] Regions cutters_of(const BorderNet& net, Index piece_count);

}  // namespace shatter
