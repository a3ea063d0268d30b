#pragma once

#include <functional>
#include <span>
#include <vector>

#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

/// Shards that move as one body.
struct RigidChunk {
  Index leader = 0;
  std::vector<Index> shards;
  Vec3 centre;        ///< Of its volume, at rest.
  double radius = 0;  ///< From there to its farthest point.

  /// The pose of `centre`, which is exact while the chunk has not moved.
  [[nodiscard]] Pose pose_at(const Tracks& tracks, int frame) const;
};

/// The chunks as they are at `frame`, in order of their leaders.
[[nodiscard]] std::vector<RigidChunk> chunks_at(const Fracture& fracture, const Tracks& tracks,
                                                int frame);

/// Gives the frames after `start` the poses of `paths`, which are those of the chunks' centres from
/// `start` on. Where they would take a chunk deeper into the ground than any is at either end, all
/// slide along the ground together instead, unless the first stays where it is. A last pose that is
/// the first, or the chunk's home, is so exactly for each shard.
void follow_paths(Tracks& tracks, const Fracture& fracture, std::span<const RigidChunk> chunks,
                  int start, std::span<const std::vector<Pose>> paths);

/// Makes room for `count` frames after `frame`, in which all stands as it does then. Clips, events
/// and breaks that come later are put off.
void insert_frames(Motion& motion, int frame, int count);

}  // namespace shatter
