#pragma once

#include <optional>

#include "geometry/surface.h"

namespace shatter {

/// A contact that is to cut a shard, in the space of the intact model.
struct Blow {
  Index shard = 0;
  Vec3 at;
  Vec3 direction;                ///< Of unit length, into the shard.
  double force = 0;              ///< N
  std::optional<double> radius;  ///< The shard stays whole beyond it.
  int pieces = 2;                ///< How many to aim for.
  int depth = 0;                 ///< How often the matter there has been cut by blows.
  double min_volume = 0;         ///< m^3
};

}  // namespace shatter
