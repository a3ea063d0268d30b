#pragma once

#include <span>

#include "scene/shard_mesh.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// Whether any bond bends while it holds.
[[nodiscard]] bool has_bends(const Tracks& tracks);

/// Whether any bond is between two ductile shards.
[[nodiscard]] bool can_bend(const Fracture& fracture);

struct BlendRules {
  /// The meshes must come out the same for any motion, so all that can bend is blended.
  bool serves_any_motion = false;

  /// The first mesh may gain triangles, where it would otherwise show a bend as flats.
  bool adds_triangles = false;
};

/// Gives each vertex near a bent bond its blend. The weights depend only on where it is, so all the
/// copies of a seam have the same. `levels` are meshes of the same shards, and get one list.
void plan_blends(const Fracture& fracture, const Tracks& tracks, std::span<ShardMeshes*> levels,
                 const BlendRules& rules);

}  // namespace shatter
