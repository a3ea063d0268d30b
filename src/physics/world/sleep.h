#pragma once

#include "geometry/disjoint_sets.h"
#include "physics/collision/collisions.h"
#include "physics/world/joint.h"
#include "physics/world/settings.h"

namespace shatter {

/// Puts bodies to sleep one by one as they settle, from the ground up, and wakes them again.
/// Bullet's own sleeping waits for a whole pile to be still, which never happens.
class Sleep {
 public:
  Sleep(std::vector<RigidBody>& bodies, const Collisions& collisions, const WorldSettings& settings)
      : bodies_(&bodies), collisions_(&collisions), settings_(settings) {}

  /// Wakes a body that sleeps, and starts its wait for rest afresh.
  void wake(Index body, double now);

  /// Wakes the sleepers that are joined to a body that moves, and lists them.
  std::vector<Index> wake_joined(std::span<const Joint> joints, double now);

  /// The same for those that rest on any of `bodies`, however high up. A sleeper cannot be moved,
  /// so what is lifted under one would be crushed.
  std::vector<Index> wake_loads_of(std::vector<Index> bodies, double now);

  /// The same for those that `contacts` strike hard enough, and all that is joined to them.
  std::vector<Index> wake_struck(std::span<const ContactPoint> contacts,
                                 std::span<const Joint> joints, double now, double seconds);

  /// After a step: puts to sleep what has settled, and wakes what has lost its support.
  void update(std::span<const Index> moving, std::span<const ContactPoint> contacts,
              std::span<const Joint> joints, double now);

 private:
  /// Where a body was when it last moved farther than some limit.
  struct Mark {
    Pose pose;
    double time = 0;
  };

  /// A point of another body that a sleeping one lies or leans on.
  struct Support {
    Index hull = 0;
    Vec3 at_rest, at;
  };

  struct Creep {
    double speed = 0, time = 0;
  };

  struct Watch {
    Creep creep;
    std::array<Mark, 3> marks;
    std::vector<Support> supports;
    Index visit = 0;
    bool is_tied = false;  ///< Joints lead from it to firm ground.
  };

  [[nodiscard]] DisjointSets joined_sets(std::span<const Joint> joints) const;
  void settle_creeping(std::span<const Joint> joints, double now, std::vector<char>& settled);
  void settle_joined(std::span<const Joint> joints, std::vector<char>& settled);
  [[nodiscard]] std::vector<char> driven_through(std::span<const ContactPoint> contacts,
                                                 double seconds) const;
  bool has_settled(Index body, double now);
  bool reaches_firm_ground(Index body);
  [[nodiscard]] bool has_lost_support(Index body) const;
  [[nodiscard]] double size_of(const RigidBody& body) const;

  std::vector<RigidBody>* bodies_;
  const Collisions* collisions_;
  WorldSettings settings_;
  std::vector<Watch> watches_;
  Index visits_ = 0;
};

}  // namespace shatter
