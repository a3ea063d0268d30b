#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include "physics/bullet/solver_rows.h"

namespace shatter {

/// Joints start from what they bore in the last step. After a blow that is far too much, and they
/// would spring back. So the start is scaled to where it leaves the least energy.
void temper_warm_start(const SolverRows& rows);

/// Where pieces are wedged, contacts that oppose each other can drive their impulses up for as long
/// as the sweeps go on. An answer that makes energy is scaled to where it leaves the least.
void curb_runaway(const SolverRows& rows, double fall);

}  // namespace shatter
