#pragma once

#include <optional>
#include <vector>

#include "scene/detail_level.h"
#include "simplify/cull.h"
#include "simplify/options.h"

namespace shatter {

struct DetailLevels {
  std::optional<DetailLevel> main;  ///< Nothing if the exact shards serve.
  std::vector<DetailLevel> lods;    ///< In the order of DetailOptions::lods.
};

/// The meshes that `options` asks for, all of the same shards. `culling` is null to keep every
/// face. Throws ErrorKind::unmet, with the least budget that can be met, if one cannot.
[[nodiscard]] DetailLevels detail_levels(const ShardMeshes& exact, const DetailOptions& options,
                                         const Culling* culling);

}  // namespace shatter
