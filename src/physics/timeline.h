#pragma once

#include "base/warnings.h"
#include "physics/model_facts.h"
#include "physics/world/world.h"
#include "scene/clips.h"

namespace shatter {

/// Decides when each `[[stage]]` ends, and so when the things of the next one happen. With no
/// stages, it only counts to the last frame.
class Timeline {
 public:
  /// `options` must outlive it.
  Timeline(const SimulationOptions& options, const ModelFacts& model);

  /// The options with all times counted from frame 0. Those of a stage that has not begun are
  /// infinite. The reference stays valid, and its times change when a stage begins.
  [[nodiscard]] const SimulationOptions& options() const { return timed_; }

  /// Call when `frame` has been recorded. `last_motion` is the last in which a shard moved. Returns
  /// whether another stage has begun.
  bool after_frame(int frame, int last_motion, const World& world, Warnings& warnings);

  [[nodiscard]] bool finished() const { return finished_; }

  /// Those of the stages that have ended.
  [[nodiscard]] const std::vector<ClipRange>& clips() const { return clips_; }

 private:
  [[nodiscard]] const StageOptions& stage() const { return given_->stages[stage_]; }
  [[nodiscard]] bool is_last_stage() const {
    return next_stage(stage_ + 1) == given_->stages.size();
  }
  [[nodiscard]] std::size_t next_stage(std::size_t from) const;
  [[nodiscard]] bool is_at_rest(int frame, int last_motion, const World& world) const;
  [[nodiscard]] int shrinking_end(int rest_frame) const;
  void begin_stage(int frame);
  void end_forces(int frame);

  const SimulationOptions* given_;
  SimulationOptions timed_;
  Box model_;
  std::vector<ClipRange> clips_;
  std::size_t stage_ = 0;
  int first_frame_ = 0;
  int last_frame_ = 0;     ///< The stage ends there at the latest.
  double busy_until_ = 0;  ///< s. Until then something is yet to start, or still acts.
  bool has_rested_ = false;
  bool finished_ = false;
};

}  // namespace shatter
