#pragma once

#include <fmt/core.h>

#include <string>

#include "geometry/surface.h"

namespace shatter {

/// Such as "shard_007". All of a model's have as many digits, so that they sort in order.
[[nodiscard]] inline std::string shard_name(Index shard, Index shard_count) {
  return fmt::format("shard_{:0{}}", shard, std::to_string(shard_count - 1).size());
}

}  // namespace shatter
