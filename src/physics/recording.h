#pragma once

#include "physics/breaking/chunks.h"
#include "scene/tracks.h"

namespace shatter {

/// The poses of the model's bodies, frame by frame. Tracks are made from them only at the end, when
/// the final shards are known: each follows the bodies that it has been part of.
class Recording {
 public:
  Recording(const World& world, const Chunks& chunks) : world_(&world), chunks_(&chunks) {}

  void record();

  [[nodiscard]] int frame_count() const { return frame_count_; }

  /// The last frame in which a shard moved, or 0.
  [[nodiscard]] int last_motion() const { return last_motion_; }

  /// Fills in the poses, owners and break frames of the first `frames` frames.
  [[nodiscard]] Tracks tracks(int frames) const;

 private:
  struct Take {
    int first_frame = 0;
    std::vector<Pose> poses;  ///< The last one holds until the body is gone.
  };

  [[nodiscard]] std::vector<Index> leaders() const;
  [[nodiscard]] int first_motion(const Tracks& tracks, Index shard) const;

  const World* world_;
  const Chunks* chunks_;
  std::vector<Take> takes_;  ///< Per body.
  int frame_count_ = 0, last_motion_ = 0;
};

}  // namespace shatter
