#pragma once

#include "pattern/pattern.h"

namespace shatter {

/// How many cells `options.shard_size` gives on this target. It may be past any limit.
[[nodiscard]] double cells_for_shard_size(const PatternOptions& options,
                                          const PatternTarget& target);

/// The direction of the grain in a plank, however that is turned.
[[nodiscard]] Vec3 grain_axis(const Surface& plank);

/// Settles what `options` leave open by the shape of one object: courses run along the wall, and
/// its thickness is a whole number of bricks; grain and slices follow the plank, and rays lie in
/// the pane.
void fit_to_object(PatternOptions& options, const Surface& object);

}  // namespace shatter
