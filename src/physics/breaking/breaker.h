#pragma once

#include "physics/breaking/blow.h"
#include "physics/breaking/cut_misses.h"
#include "physics/breaking/jams.h"
#include "physics/breaking/objects.h"
#include "physics/event_log.h"
#include "structure/shock.h"

namespace shatter {

/// Turns hits into broken bonds and into cuts, and sends the pieces on their way.
class Breaker {
 public:
  Breaker(World& world, Chunks& chunks, EventLog& events, const Objects& objects,
          const SimulationOptions& options, const ModelFacts& model, Random random);

  /// No slower hit breaks anything.
  [[nodiscard]] double least_speed() const;

  /// Returns whether any chunk came apart.
  bool break_bonds(std::span<const Hit> hits, int frame);

  /// Between steps: breaks the chunks that have just been brought up short. That finds the blows
  /// which reach a chunk through loose rubble, with no fast contact of its own. With
  /// `overload`, Loads does that instead.
  void break_jolted(double last_step, int frame);

  /// Between steps: frees the shards by which a chunk is jammed against a moving collider.
  void break_jammed(double last_step, int frame);

  /// The cuts that `hits` call for, in order of their shards.
  [[nodiscard]] std::vector<Blow> plan_cuts(std::span<const Hit> hits);

  /// Follows cut_shards on the last plan; its result is `parents`.
  void follow_cut(std::span<const Index> parents, int frame);

  /// After the last step: says why, if `[dynamic]` was never asked to cut.
  void report(Warnings& warnings) const { misses_.report(least_threshold_, warnings); }

 private:
  /// The share of the impulse spent on breaking that the pieces carry off.
  static constexpr double carried_share = 0.5;

  struct PlannedCut {
    Blow blow;
    Hit hit;
    bool was_fixed = false;
  };

  /// How a shard has been cut or snapped so far.
  struct History {
    int depth = 0;
    std::vector<Sphere> craters;  ///< Where it lost pieces and stayed the greater part.
    double spared_until = 0;      ///< s. No blow that it takes before then cracks anything.
  };

  [[nodiscard]] const DynamicLimits& limits_of(Index part) const;
  [[nodiscard]] double threshold_of(Index part) const;
  bool strike(Hit hit, int frame);
  bool snap(const Hit& hit, int frame);
  bool dent(const Hit& hit, int frame);
  bool give_way_to_colliders(int frame);
  [[nodiscard]] Damage crack(const Hit& hit, int frame);
  [[nodiscard]] std::vector<Index> bodies_of(std::span<const Index> shards) const;
  [[nodiscard]] std::optional<PlannedCut> plan_cut(Hit hit, int room);
  void scatter(const Hit& hit, std::span<const Index> shards, double impulse, bool was_fixed);

  World* world_;
  Chunks* chunks_;
  EventLog* events_;
  const Objects* objects_;
  const SimulationOptions* options_;
  double model_size_;
  double denting_speed_ = infinity;    ///< No slower hit dents or snaps anything.
  double least_threshold_ = infinity;  ///< Of any part.
  Random random_;
  std::vector<History> histories_;  ///< Per shard.
  std::vector<Vec3> jolts_;         ///< Per body: what contacts have lately added to its velocity.
  std::vector<PlannedCut> plan_;
  CutMisses misses_;
  Jams jams_;
};

}  // namespace shatter
