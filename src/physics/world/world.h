#pragma once

#include "geometry/shapes.h"
#include "physics/bullet/dynamics.h"
#include "physics/bullet/stock_world.h"
#include "physics/world/barriers.h"
#include "physics/world/sleep.h"

namespace shatter {

/// Seconds. Times that differ by less than this are the same.
inline constexpr double same_time = 1e-9;

/// Seconds that a blow lasts. A solver stops a body within one step, however short, where a real
/// one crumples and bends.
inline constexpr double impact_time = 1.0 / 40;

/// Two bodies that are about to collide.
struct Hit {
  std::array<Index, 2> bodies{}, hulls{};
  Vec3 at;
  Vec3 normal;       ///< From the second body to the first.
  double speed = 0;  ///< m/s
  double mass = 0;   ///< kg: the impulse that would stop the approach, over its speed.

  [[nodiscard]] double impulse() const { return mass * speed; }

  /// The same hit, with the bodies in the other order.
  [[nodiscard]] Hit swapped() const {
    return {{bodies[1], bodies[0]}, {hulls[1], hulls[0]}, at, -normal, speed, mass};
  }
};

/// Rigid bodies that can be stepped. It knows nothing of shards. A step is begin_step,
/// find_contacts and end_step; if bodies are added or pushed after the search, search again.
class World {
 public:
  explicit World(const WorldSettings& settings);

  [[nodiscard]] const WorldSettings& settings() const { return settings_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] const std::vector<RigidBody>& bodies() const { return bodies_; }
  [[nodiscard]] const RigidBody& body(Index index) const { return bodies_[index]; }
  [[nodiscard]] const Collisions& collisions() const { return collisions_; }

  Index add_hull(Hull hull) { return collisions_.add_hull(std::move(hull)); }

  /// It takes its hulls from any body that had them. A body of no mass is fixed or driven.
  Index add_body(RigidBody body, Index parent = no_index);

  /// Scenery, whose shape is given in rest space.
  Index add_box(RigidBody body, const Box& box);
  Index add_ball(RigidBody body, const Sphere& sphere);
  Index add_mesh(RigidBody body, const Surface& mesh);
  Index add_plane(RigidBody body, const Plane& at_rest);

  void remove_body(Index body);

  /// Each of these wakes a body that yields, and does nothing to any other.
  void wake(Index body);
  void push(Index body, const Vec3& impulse, const Vec3& at);
  void add_motion(Index body, const Vec3& velocity, const Vec3& spin);

  /// Takes back `share` of what the last step's contacts did to its velocity. Only the first call
  /// after a step counts.
  void undo_jolt(Index body, double share);

  /// Those of the coming step, to be set before each search. Bodies that they join sleep and wake
  /// together.
  [[nodiscard]] std::vector<Joint>& joints() { return joints_; }

  /// From now on, these pairs of hulls pass through each other, in place of those last given.
  void spare_contacts(std::vector<PairKey> pairs);

  /// So do these, for a while. Any overlap that they have by then is allowed.
  void spare_briefly(std::span<const PairKey> pairs, double seconds);

  /// Sets a body of no mass on its way to `target`, to arrive in `seconds`.
  void drive(Index body, const Pose& target, double seconds);
  void halt(Index body);

  /// Adds the step's gravity to the velocities.
  void begin_step(double seconds);

  /// Makes the step that has begun shorter, and takes back the rest of its gravity.
  void shorten_step(double seconds);
  void find_contacts();

  /// A hit faster than `breaking_speed` that only shows once the contacts are solved is left for
  /// the next step, if either body can break.
  void end_step(double breaking_speed);

  /// Whether a far heavier body has lately hung from a light one, as in a chain.
  [[nodiscard]] bool is_strained() const { return time_ < strained_until_; }

  /// The collisions of this step that are faster than `speed`, one for each two bodies.
  [[nodiscard]] std::vector<Hit> hits(double speed) const;

  /// Where driven bodies, which come second, run into fixed ones. Neither gives way, so these have
  /// no mass, and nothing comes of them unless the fixed body is broken up.
  [[nodiscard]] const std::vector<Hit>& presses() const { return presses_; }

  /// Those of this step, and after it their impulses. They last until the next search.
  [[nodiscard]] std::span<const ContactPoint> contacts() const { return contacts_; }

  /// Lifts out whatever has been pressed into a plane, so that no frame shows it there.
  void clear_planes();

  /// Whether any of the points is in the ground or a collider, or within `gap` above a face of one
  /// that is no wall.
  [[nodiscard]] bool stands_on_scenery(std::span<const Vec3> points, const Vec3& up,
                                       double gap) const;

  /// Raises `deepest` to any deeper overlap that the last step has left.
  void measure_overlap(Intrusion& deepest);

  /// As in Barriers, and with those that are wholly below a plane that they began above.
  [[nodiscard]] std::vector<std::array<Index, 2>> passed() const;

 private:
  void update_spared();
  Index enlist(RigidBody body);
  void take_out_presses();
  void resolve_knock_ons(double breaking_speed);
  void lift_from_planes(Index body);
  void keep_out_of_scenery();
  bool keep_in_front(Index body);
  void put_back(Index body, const Barriers::Crossing& crossing);
  void stick_to(Index scenery, Index body);
  [[nodiscard]] double mobility(Index body, const Vec3& at, const Vec3& direction) const;

  WorldSettings settings_;
  std::vector<RigidBody> bodies_;
  Collisions collisions_;
  Dynamics dynamics_;
  std::optional<StockWorld> stock_;  ///< If there is one, it moves the bodies instead.
  Sleep sleep_;
  Barriers barriers_;
  std::vector<Index> moving_;
  std::vector<ContactPoint> contacts_;
  std::vector<ContactPoint> knock_ons_;  ///< Kept only for its memory.
  std::vector<PairKey> spared_;
  std::vector<std::pair<PairKey, double>> briefly_spared_;  ///< Each with the time when that ends.
  std::vector<Joint> joints_;
  std::vector<Hit> presses_;
  double time_ = 0, step_ = 0, strained_until_ = 0;
  std::size_t steps_ = 0;
  bool has_measured_ = false;
};

}  // namespace shatter
