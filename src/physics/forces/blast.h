#pragma once

#include <span>

#include "geometry/random.h"
#include "physics/model_facts.h"

namespace shatter {

/// How much of a force is left `distance` from its centre, from 1 to 0.
[[nodiscard]] double strength_at(const ForceOptions& force, double distance);

/// `force` with its centre and its speed filled in. `pull` is the strength of gravity.
[[nodiscard]] ForceOptions scaled_to_model(ForceOptions force, const ModelFacts& model,
                                           const Vec3& up, double pull);

/// The random numbers of one of a recipe's forces.
[[nodiscard]] inline Random force_random(std::uint64_t seed, std::size_t force) {
  return Random(seed).fork(0x666f726365).fork(force);
}

/// A shard that an explosion may throw.
struct BlastTarget {
  Vec3 at;
  double size = 0;
  double area_over_mass = 0;  ///< m^2/kg: what it shows to the blast. Only an `impulse` needs it.
};

struct Kick {
  Vec3 velocity;
  Vec3 spin;  ///< rad/s
};

/// What an explosion does to a set of shards.
class Blast {
 public:
  /// `force` has been scaled to the model.
  Blast(const ForceOptions& force, std::span<const BlastTarget> targets, const Vec3& up,
        Random random);

  /// Per target. The fastest has the force's speed, unless that gives an impulse.
  [[nodiscard]] const std::vector<Kick>& kicks() const { return kicks_; }

  /// The speed that it gives at a point, without the spread between shards.
  [[nodiscard]] double speed_at(const Vec3& point, double area_over_mass) const;

 private:
  ForceOptions force_;
  Vec3 centre_;
  double farthest_ = 0;
  double gain_ = 1;
  std::vector<Kick> kicks_;
};

}  // namespace shatter
