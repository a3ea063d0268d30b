#pragma once

#include "physics/breaking/chunks.h"
#include "physics/event_log.h"
#include "physics/forces/blast.h"
#include "physics/forces/hole.h"

namespace shatter {

/// The recipe's forces.
class Forces {
 public:
  Forces(World& world, Chunks& chunks, EventLog& events, const SimulationOptions& options,
         const ModelFacts& model, std::uint64_t seed);

  /// Acts for the `seconds` from the world's time. Bonds that break do so at `frame`.
  void apply(double seconds, int frame);

  /// Call before `apply`. Where `[dynamic]` lets explosions cut, each that is about to start breaks
  /// its bonds, once, and is returned as a hit on each shard that it reaches.
  [[nodiscard]] std::vector<Hit> cutting_hits(int frame);

  /// Takes the times that the forces of `options` have now.
  void reschedule(const SimulationOptions& options);

  /// The next time after `now` at which a force starts.
  [[nodiscard]] double next_start(double now) const;

  /// Whether a force that lasts is acting at `now`.
  [[nodiscard]] bool acts(double now) const;

  /// Whether one is about to start.
  [[nodiscard]] bool starts(double now) const;

  /// After the last step: warns of each force that did nothing.
  void report(Warnings& warnings) const;

 private:
  struct Miss {
    double needed = 1, arrived = 0;  ///< m/s

    [[nodiscard]] double share() const { return arrived / needed; }
  };

  struct Field {
    ForceOptions options;  ///< Scaled to the model.
    Random random;
    bool started = false, reached = false, has_cut = false, has_parted = false;

    /// At the bond that held the shard which came nearest to breaking free.
    Miss nearest_miss;
    std::optional<Hole> hole;

    [[nodiscard]] double end() const;
  };

  /// The shards that an explosion may throw.
  struct Reach {
    std::vector<Index> shards;
    std::vector<BlastTarget> targets;
  };

  [[nodiscard]] Reach reach_of(const ForceOptions& force) const;
  [[nodiscard]] double area_over_mass(Index shard, const ForceOptions& force, bool bare_only) const;
  [[nodiscard]] bool lies_against_a_neighbour(Index shard) const;
  void explode(Field& field, double share, int frame);
  void break_bonds(Field& field, int frame);
  void slow_by_air(double seconds);
  void blow(Field& field, double seconds);

  World* world_;
  const SimulationOptions* options_;
  Chunks* chunks_;
  EventLog* events_;
  std::vector<Field> fields_;
  ModelFacts model_;
  Vec3 up_;
};

}  // namespace shatter
