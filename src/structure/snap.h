#pragma once

#include "structure/shock.h"

namespace shatter {

/// What a heavy blow does to a plank of a fibrous part, which bends long before a shock could crack
/// it. The span that is struck snaps across at the blow, and pulls free at the supports on both
/// sides. Shards that lie side by side stay bonded, so each half ends in their splinters.
///
/// `push` is the blow's direction, and `axes` has the principal directions of the struck object as
/// rows. `strength` is in Pa. Nothing breaks unless the blow is across a slender span, and has the
/// energy.
Damage snap_plank(BondGraph& graph, const Shock& shock, const Vec3& push, const Mat3& axes,
                  double strength, int frame);

}  // namespace shatter
