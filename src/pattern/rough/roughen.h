#pragma once

#include "base/warnings.h"
#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/pattern.h"
#include "pattern/rough/noise_options.h"

namespace shatter {

/// Gives each region a cutter that is displaced by one field of noise, so that neighbours match.
/// Walls and groups are kept. The regions must fill the bounding box of the target.
///
/// When several shards are cut with the same options, `budget_share` is this one's part of
/// `max_triangles`.
[[nodiscard]] Regions roughen(Regions flat, const NoiseOptions& options,
                              const PatternTarget& target, Random random, Warnings& warnings,
                              double budget_share = 1);

}  // namespace shatter
