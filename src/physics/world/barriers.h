#pragma once

#include <deque>
#include <map>

#include "geometry/search/surface_index.h"
#include "physics/collision/collisions.h"

namespace shatter {

/// Follows the centre of each hull from step to step, to see whether it crosses the surface of a
/// collider. Contacts should prevent that; this is what makes sure, and what counts if they fail.
class Barriers {
 public:
  /// A hull's centre that has just gone through a surface.
  struct Crossing {
    Index hull = 0, barrier = 0;  ///< The second is a body.
    Vec3 normal;                  ///< Towards the side that it came from.
    double depth = 0;
  };

  Barriers(const std::vector<RigidBody>& bodies, const Collisions& shapes)
      : bodies_(&bodies), shapes_(&shapes) {}

  /// A solid one is closed, and only the way into it is barred.
  void add(Index body, Surface at_rest, bool is_solid);

  [[nodiscard]] bool empty() const { return barriers_.empty(); }

  /// Whether any hull has crossed for good, so that ways out must be counted too.
  [[nodiscard]] bool is_passing() const { return !passages_.empty(); }

  /// Whether a point is deep inside one, or within `gap` of a face below it that is no wall.
  [[nodiscard]] bool bears(const Vec3& point, const Vec3& up, double gap) const;

  /// Raises `deepest` to the depth of any point of the body's outline in a solid one, or beyond a
  /// surface.
  void measure_depth(Index body, Intrusion& deepest) const;

  /// Call before a step.
  void note_places(std::span<const Index> moving);

  /// The deepest since then, if any. It may be called from several threads.
  [[nodiscard]] std::optional<Crossing> find_crossing(Index body) const;

  /// Where the body would be if it had stuck to that collider since then.
  [[nodiscard]] Pose carried_by(Index scenery, Index body) const;

  /// Takes the body's crossings as final.
  void count_crossings(Index body);

  /// Hulls that have come out on the far side of a collider, and that collider's body.
  [[nodiscard]] std::vector<std::array<Index, 2>> passed() const;

 private:
  struct Barrier {
    Barrier(Index given, Surface at_rest, bool solid)
        : body(given), surface(std::move(at_rest)), index(surface), is_solid(solid) {}

    Index body;
    Surface surface;
    SurfaceIndex index;
    bool is_solid;
    Pose before;
  };

  /// Of one hull through one barrier.
  struct Passage {
    Vec3 entry;  ///< The normal where it went in, in the barrier's rest space.
    bool through = false;
  };

  struct Contact {
    Vec3 normal;  ///< The triangle's, in the barrier's rest space.
    double depth = 0;
    bool inward = false;
  };

  [[nodiscard]] std::optional<Contact> test(const Barrier& barrier, Index body, Index hull) const;

  const std::vector<RigidBody>* bodies_;
  const Collisions* shapes_;
  std::deque<Barrier> barriers_;
  std::vector<Pose> before_;                          ///< Per body.
  std::map<std::array<Index, 2>, Passage> passages_;  ///< By hull and barrier.
};

}  // namespace shatter
