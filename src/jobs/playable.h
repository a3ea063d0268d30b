#pragma once

#include "jobs/job.h"
#include "outputs/output_set.h"

namespace shatter {

/// A motion and the shards that it moves, whether we simulated it or read it.
struct MovingModel {
  const Fracture& fracture;
  const ShardMeshes& meshes;
  const Motion& motion;
  Vec3 gravity;              ///< In the clip's own seconds. A keyed texture leaves out free fall.
  double known_error = 0;    ///< m. How far the motion is from the truth already.
  bool exact_shards = true;  ///< They are known to be closed, and to have their volumes.
  const SimulationOptions* simulated = nullptr;  ///< As it ran, for the guides.
};

/// Encodes the motion, checks the budgets and makes all files of `outputs` but the manifest, which
/// it returns for finish_product().
[[nodiscard]] Value make_playable(const Job& job, const MovingModel& model, OutputSet& outputs,
                                  StageSeconds& seconds);

/// Refuses a motion that is too long for this many shards. It has `least_frames` or more.
void check_motion_size(const EncodeOptions& options, std::size_t shard_count,
                       std::size_t most_frames, int least_frames);

void add_texture_size(Value& manifest, Encoding encoding, int width, int height);

}  // namespace shatter
