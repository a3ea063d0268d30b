#pragma once

#include "physics/breaking/chunks.h"
#include "scene/motion.h"

namespace shatter {

/// The bodies that are not part of the model: the ground, colliders and projectiles.
class Props {
 public:
  Props(World& world, const SimulationOptions& options, const ModelFacts& model);

  /// Launches the projectiles whose time has come.
  void launch();

  /// The next time at which one is launched.
  [[nodiscard]] double next_launch() const;

  /// The longest step in which no projectile can pass a shard unnoticed.
  [[nodiscard]] double longest_step() const;

  /// Sets the colliders on their way for the next `seconds`.
  void drive(double seconds);

  /// Notes which projectiles meet a shard in the step of `seconds` that has been searched.
  void watch(const Chunks& chunks, double seconds);

  /// What a message calls a body of the scenery.
  [[nodiscard]] std::string name_of(Index body) const;

  /// Call once for each frame.
  void record();

  /// Hands over the first `frames` of the paths, and warns of doubtful projectiles. `result` has
  /// its tracks already.
  void finish(const Solid& solid, int frames, Motion& result, Warnings& warnings);

 private:
  struct Tracked {
    Prop prop;
    Index body = no_index;
    bool has_hit = false;
  };

  Tracked add_collider(const ColliderOptions& collider);

  World* world_;
  const SimulationOptions* options_;
  std::vector<Tracked> projectiles_, colliders_;
};

}  // namespace shatter
