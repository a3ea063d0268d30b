#pragma once

#include "encode/measure_playback.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// Adds the vertices that bend, against the same blend of the true poses.
void measure_blends(PlaybackMeasures& measures, const Animation& animation, const Tracks& tracks,
                    const ShardMeshes& meshes);

}  // namespace shatter
