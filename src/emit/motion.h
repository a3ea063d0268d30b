#pragma once

#include <string>

#include "base/value.h"
#include "scene/motion.h"

namespace shatter {

/// Sets `unsettled` and `stragglers`, and `projectiles` and `colliders` if there are any.
void add_motion(Value& manifest, const Motion& motion);

[[nodiscard]] std::string events_json(const Motion& motion);

/// The hulls of each shard, simplified where one has more than `max_vertices`.
[[nodiscard]] ShardHulls limited_hulls(ShardHulls hulls, int max_vertices);

/// The hulls as they are at `frame`, one object each, less those of shards that have shrunk away.
[[nodiscard]] std::string hulls_obj(const ShardHulls& hulls, const Tracks& tracks, int frame);

}  // namespace shatter
