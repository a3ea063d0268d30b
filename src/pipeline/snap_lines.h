#pragma once

#include "pipeline/plan_cut.h"

namespace shatter {

/// A plank snaps where it is struck, which its pattern cannot know. So each fibrous plank in the
/// way of a heavy projectile gets a frayed cut across its grain there. Leaves the bonds stale.
void cut_snap_lines(Fracture& fracture, const CutContext& context);

}  // namespace shatter
