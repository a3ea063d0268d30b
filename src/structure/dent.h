#pragma once

#include "structure/shock.h"

namespace shatter {

/// What a blow does to a ductile shard: the ductile bonds around it yield, as far out as it could
/// bend them. `seconds` is how long it lasts. Their joints then decide how the blow is taken, so
/// one too many costs only time. Returns whether any yielded.
bool spread_dent(BondGraph& graph, const Shock& shock, double seconds, int frame);

}  // namespace shatter
