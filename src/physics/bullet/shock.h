#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include "physics/bullet/island_needs.h"

namespace shatter {

/// The last resort for a heap that sweeps have left sinking into itself. From the bottom up, each
/// body is stopped by those under it as if nothing could move them: the shock propagation of
/// Guendelman, Bridson and Fedkiw (2003). Nothing is lifted, so no energy is added. The rows keep
/// their impulses.
void stop_sinking(const SolverRows& rows, std::span<const btScalar> gauges,
                  const SweepFacts& facts);

}  // namespace shatter
