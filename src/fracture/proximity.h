#pragma once

#include "scene/shards.h"

namespace shatter {

/// Adds to the bonds and cracks of `fracture` those between original faces that look at each other
/// across at most its `contact_distance`, and between shards that sink into each other.
void add_proximity_bonds(Fracture& fracture);

}  // namespace shatter
