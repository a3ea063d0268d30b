#pragma once

#include <vector>

#include "scene/tracks.h"

namespace shatter {

/// The frames that each channel of a joint keeps, from frame 0 on. The last one holds to the end.
struct JointKeys {
  std::vector<int> translation, rotation, scale;
};

/// Per shard, few keys between which linear blending keeps every point within `radii[shard]` of its
/// pivot within `tolerance` of the tracks, at every frame. That holds whether a player blends
/// rotations along the arc, as glTF says, or along the chord, as Blender does. Tracks that
/// name a clip end on their last pose exactly, since another clip may go on from there.
[[nodiscard]] std::vector<JointKeys> joint_keys(const Tracks& tracks,
                                                const std::vector<double>& radii, double tolerance);

}  // namespace shatter
