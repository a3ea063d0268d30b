#pragma once

#include "scene/shards.h"

namespace shatter {

/// Sets the bonds and cracks of `fracture`, and each shard's `crack_of`, from the shards' faces.
void find_bonds(Fracture& fracture);

[[nodiscard]] const FacetRun& run_of(const Fracture& fracture, Facet facet);

}  // namespace shatter
