#pragma once

#include <vector>

#include "scene/shard_mesh.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// What a motion leaves together, and out of sight.
struct Culling {
  /// Per shard: the one that stands for all those that have its pose in every frame.
  std::vector<Index> group_of;
  std::vector<bool> hidden;  ///< Per crack.
};

/// How the shards will be played.
struct CullRules {
  bool shares_chunk_poses = true;  ///< The texture gives all the shards of a chunk the same pose.
  bool hides_cracks = false;       ///< The shader collapses a cut face until its bond breaks.

  /// Per shard: whether its cut faces show through it. Empty if none do.
  std::vector<bool> see_through;
};

[[nodiscard]] Culling plan_culling(const Fracture& fracture, const Tracks& tracks,
                                   const CullRules& rules);

/// Each group as one welded mesh without its hidden faces, in the place of the shard that stands
/// for it. The other places are empty.
[[nodiscard]] std::vector<ShardMesh> merge_groups(const std::vector<ShardMesh>& shards,
                                                  const Culling& culling);

/// Gives each shard that is empty a triangle of its group, since programs count shards by the
/// mesh. If the group has none to spare, the shard gets one with no area, at a point of `exact`.
void share_out(std::vector<ShardMesh>& shards, const std::vector<Index>& group_of,
               const std::vector<ShardMesh>& exact);

}  // namespace shatter
