#pragma once

#include "scene/shards.h"

namespace shatter {

/// Merges each of `siblings` that is under `min_volume` into the one that it touches most. Whatever
/// the limit, that goes for shards too thin to survive being written in single precision, in a
/// model of this `size`; if those touch nothing they are dropped.
void merge_slivers(std::vector<Shard>& siblings, double min_volume, double size);

}  // namespace shatter
