#pragma once

#include <optional>

#include "geometry/vec.h"

namespace shatter {

/// Flies the shards home after the last clip.
struct RebuildOptions {
  bool enabled = false;
  double duration = 2;     ///< s
  std::optional<Vec3> at;  ///< Shards arrive in order of their distance from it; unset, of height.
};

}  // namespace shatter
