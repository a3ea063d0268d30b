#pragma once

#include "cut/region.h"

namespace shatter {

/// Each region's share of `piece`, in the order of the regions; some may be empty. The facets of
/// the regions are counted on from `first_facet`. With `caps` off, `piece` may be open, and only
/// its own faces are kept.
[[nodiscard]] std::vector<Piece> partition(const Piece& piece, const std::vector<Region>& regions,
                                           Facet first_facet, bool caps = true);

}  // namespace shatter
