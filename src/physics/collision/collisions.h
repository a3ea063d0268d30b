#pragma once

#include "geometry/search/bvh.h"
#include "physics/collision/decks.h"
#include "physics/collision/hull_pair.h"
#include "physics/collision/plane_manifold.h"

namespace shatter {

/// Two hulls, one inside the other.
struct Intrusion {
  double depth = 0;
  std::array<Index, 2> hulls{no_index, no_index};
};

/// The shapes of a world's bodies, and the search for their contacts. It works on hulls, not on
/// bodies, so all that it knows stays true when a body splits.
class Collisions {
 public:
  /// `origin` is somewhere near the action, and `unit` the size of a typical body.
  Collisions(const std::vector<RigidBody>& bodies, const Vec3& origin, double unit)
      : bodies_(&bodies), origin_(origin), unit_(unit) {}

  /// The hull takes part once a body that lists it is attached.
  Index add_hull(Hull hull);

  /// Gives a body its hulls. If it is a piece of another body, it may overlap what that one did.
  void attach(Index body, Index parent);

  /// The same for a body whose hulls are many small triangles, and which never wakes.
  void attach_mesh(Index body);

  /// The same for a body that is all of space below `at_rest`. It lists one hull, of any shape.
  void attach_plane(Index body, const Plane& at_rest);

  /// As World::spare_contacts.
  void spare(std::vector<PairKey> pairs);

  /// Takes out the hulls that the body still has.
  void detach(Index body);

  [[nodiscard]] Index body_of(Index hull) const { return body_of_[hull]; }
  [[nodiscard]] Index hull_count() const { return count_of(hulls_); }
  [[nodiscard]] const Hull& hull(Index index) const { return hulls_[index]; }
  [[nodiscard]] std::optional<Plane> plane_of(Index body) const;

  /// Replaces `contacts` with those of the `moving` bodies during a step.
  void find_contacts(std::span<const Index> moving, const TimeStep& step,
                     std::vector<ContactPoint>& contacts);

  /// Appends those that the search above left out, because the `woken` bodies were asleep.
  void add_contacts(std::span<const Index> woken, const TimeStep& step,
                    std::vector<ContactPoint>& contacts);

  /// As find_contacts, around bodies whose velocities have changed since those two. It may be
  /// followed by add_contacts.
  void find_contacts_again(std::span<const Index> changed, const TimeStep& step,
                           std::vector<ContactPoint>& contacts);

  /// Whether a plane that moves will press on a body within `seconds`.
  [[nodiscard]] bool meets_moving_plane(Index body, double seconds) const;

  /// The move that would lift a body out of the planes, leaving it `slack` deep.
  [[nodiscard]] Vec3 way_out_of_planes(Index body, double slack) const;

  /// The same for the other colliders, for each of the bodies of the last search that needs one.
  /// The slack is a share of the hull's gauge.
  [[nodiscard]] std::vector<std::pair<Index, Vec3>> ways_out_of_colliders(
      std::span<const Index> moved, double slack_share);

  /// The least, of any point over any plane that is no wall.
  [[nodiscard]] double height_over_floors(std::span<const Vec3> points, const Vec3& up) const;

  /// The body of a plane that this one has sunk through altogether, or no_index.
  [[nodiscard]] Index plane_above(Index body) const;

  /// Raises `deepest` to any deeper overlap that a body of the last search has now. Balls do not
  /// count.
  void measure_overlap(std::span<const Index> moved, Intrusion& deepest);

  /// No hull of another body is nearer to `point` than this.
  [[nodiscard]] double clearance(Index body, const Vec3& point) const;

 private:
  static constexpr std::uint8_t no_pass = 255, earlier_pass = 254;

  /// A box that a hull is expected to stay in for a few steps, so that pairs are sought seldom.
  struct FatAabb {
    Box box;
    Box shape;               ///< About the hull's centre, when `box` was made.
    double spin_travel = 0;  ///< The hull's HullMotion::spin_travel when `box` was made.
    Index last_body = 0;     ///< Its body when pairs were last sought, or no_index if it is newer.
    bool in_sweep = true;    ///< False for planes and for the triangles of meshes.
  };

  struct MeshShape {
    Index body = 0;
    Bvh bvh;  ///< Over its hulls, in rest space.
  };

  struct PlaneShape {
    Index body = 0;
    Plane at_rest;
    std::vector<PlaneManifold> manifolds;  ///< Per body.
  };

  void follow(Index body);
  [[nodiscard]] PairSide side_of(Index hull) const {
    return {hulls_[hull], motions_[hull], (*bodies_)[body_of_[hull]], body_of_[hull]};
  }
  [[nodiscard]] double overshoot(Index hull, double seconds) const;
  void refit_fat_aabb(Index hull, double seconds);
  void renew_pairs(std::span<const Index> moving, double seconds);
  void find_pairs();
  /// Makes the pairs those of the sorted `keys`. One that stays keeps what it knows.
  void match_pairs(std::span<const PairKey> keys);
  void find_decks();
  void add_mesh_pairs(const MeshShape& mesh, std::vector<PairKey>& keys) const;
  void collide_pairs(std::span<HullPair> pairs, std::uint8_t pass, const TimeStep& step,
                     std::vector<ContactPoint>& contacts);
  void collide(std::span<const Index> bodies, std::uint8_t pass, const TimeStep& step,
               std::vector<ContactPoint>& contacts);
  [[nodiscard]] HalfSpace half_space(const PlaneShape& plane) const;

  const std::vector<RigidBody>* bodies_;
  Vec3 origin_;
  double unit_;

  // Per hull.
  std::vector<Hull> hulls_;
  std::vector<Index> body_of_;
  std::vector<HullMotion> motions_;
  std::vector<FatAabb> fat_aabbs_;
  std::vector<std::uint8_t> passes_;  ///< Which search of this step took it in.

  std::vector<MeshShape> meshes_;
  std::vector<PlaneShape> planes_;
  std::vector<HullPair> pairs_;  ///< Sorted by key.
  std::vector<std::vector<ContactPoint>> block_contacts_;
  std::vector<PairKey> spared_;  ///< Sorted.
  std::vector<char> is_spared_;  ///< Per hull: whether it is in any of those.
  Decks decks_;
  std::vector<char> is_plate_, is_scenery_;  ///< Per hull.
  bool has_plates_ = false;
  bool pairs_stale_ = true;
  int steps_with_pairs_ = 0;
};

}  // namespace shatter
