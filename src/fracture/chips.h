#pragma once

#include <optional>

#include "geometry/random.h"
#include "scene/shards.h"

namespace shatter {

struct ChipOptions {
  int count = 200;
  std::optional<double> size;  ///< m. Unset, it follows from the count and the model's volume.
};

/// Whether a part is one that chips: brittle, and not fixed.
[[nodiscard]] bool can_chip(const Part& part);

/// Cuts about `options.count` chips from the edges and corners of closed shards, most of them where
/// a crack meets the surface. Each follows the shard that it leaves a notch in, which still
/// collides as it did. Returns how many it cut, and leaves the bonds stale.
std::size_t cut_chips(Fracture& fracture, const ChipOptions& options, const Random& random);

}  // namespace shatter
