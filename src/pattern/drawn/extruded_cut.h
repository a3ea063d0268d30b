#pragma once

#include "pattern/drawn/drawn_cut.h"

namespace shatter {

/// One prism for each area that the drawing, the polylines and the circles enclose. Together they
/// fill more than `model`, as a single prism does if there are no such shapes.
[[nodiscard]] Regions extruded_regions(const CutterOptions& options,
                                       const DrawingPlacement& placement, const Box& model);

}  // namespace shatter
