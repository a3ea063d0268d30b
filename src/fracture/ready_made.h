#pragma once

#include <optional>
#include <vector>

#include "scene/shards.h"

namespace shatter {

/// Takes each of `parts`, which have the same materials and object names, as a shard, and bonds
/// those within `contact_distance` of each other. Unset, that is the least of a few distances that
/// holds the most parts together.
[[nodiscard]] Fracture from_ready_made(std::vector<Solid> parts,
                                       std::optional<double> contact_distance);

}  // namespace shatter
