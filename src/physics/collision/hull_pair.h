#pragma once

#include <memory>

#include "physics/collision/broad_phase.h"
#include "physics/collision/face_contact.h"
#include "physics/world/body.h"

namespace shatter {

/// Where a hull is during a step, and how it moves.
struct HullMotion {
  Vec3 centre, velocity;
  double spin_speed = 0;   ///< m/s: the most that spin adds to the speed of a vertex.
  double spin_travel = 0;  ///< m: the most that spin has moved a vertex since time 0.
  double gauge = 0;        ///< As in Hull.
  Vec3 flat_axis;          ///< As in Hull, but turned.
};

/// One of the two hulls of a pair.
struct PairSide {
  const Hull& hull;
  const HullMotion& motion;
  const RigidBody& body;
  Index body_index;
};

/// Two hulls that are near each other, and what is known about them from earlier steps.
class HullPair {
 public:
  /// Hulls that were one body may overlap. Such a pair is allowed the depth that it starts with,
  /// and the allowance only ever shrinks.
  HullPair(PairKey key, bool may_overlap)
      : key_(key), allowed_overlap_(may_overlap ? infinity : 0) {}

  [[nodiscard]] PairKey key() const { return key_; }

  /// Whether the last search proves that they cannot touch within the step.
  [[nodiscard]] bool stays_apart(const HullMotion& a, const HullMotion& b,
                                 const TimeStep& step) const {
    return !manifold_ && least_gap(a, b) > reach(a, b, step);
  }

  /// Starts to load what find_contacts will need.
  [[gnu::always_inline]] void prefetch(const Hull& a, const Hull& b) const {
    if (!manifold_) return;
    a.prefetch();
    b.prefetch();
    __builtin_prefetch(&manifold_->count);
    for (const Point& point : manifold_->points) __builtin_prefetch(&point);
  }

  /// For a step in which they are known not to touch.
  void forget() { manifold_.reset(); }

  /// Appends the points at which they may touch within `seconds`.
  void find_contacts(const PairSide& a, const PairSide& b, const TimeStep& step,
                     std::vector<ContactPoint>& contacts);

  /// How their exact shapes overlap now, if that is by more than `floor`. The normal is in the
  /// world's axes, and there are no points.
  /// Two shards are let off the depth that their hulls started with.
  [[nodiscard]] Separation overlap(const PairSide& a, const PairSide& b, double floor) const;

  /// The depth that they began with, or as much of it as is left.
  [[nodiscard]] double allowed_overlap() const { return allowed_overlap_; }

 private:
  /// A point of each hull, in its own axes.
  struct Point {
    Vec3 on_a, on_b;
    WarmStart warm_start;
    bool on_cores = true;  ///< Or else on the exact shapes.
  };

  /// Faces that lie on each other give all of these at once. Elsewhere a search finds one point,
  /// and those of the last few searches are kept.
  struct Manifold {
    std::array<Point, 4> points;
    std::size_t count = 0;
  };

  [[nodiscard]] double least_gap(const HullMotion& a, const HullMotion& b) const {
    return gap_ + dot(a.centre - b.centre - offset_, normal_) -
           (a.spin_travel + b.spin_travel - spin_travel_);
  }

  /// The widest gap that could close.
  [[nodiscard]] double reach(const HullMotion& a, const HullMotion& b, const TimeStep& step) const {
    const double closing = a.spin_speed + b.spin_speed - dot(a.velocity - b.velocity, normal_);
    return speculative_margin * (a.gauge < b.gauge ? a.gauge : b.gauge) + closing * step.seconds +
           step.leeway;
  }

  void search(const PairSide& a, const PairSide& b, const TimeStep& step);
  double take_patch(const HullPairView& view, const FacePatch& patch, const Vec3& normal);
  void add_point(const Separation& found, double size);

  PairKey key_;
  std::unique_ptr<Manifold> manifold_;

  // What the last search found, and the hulls' offset and summed spin travel at that time.
  Vec3 normal_, offset_;
  double gap_ = -infinity;
  double spin_travel_ = 0;
  double allowed_overlap_;
  SimplexCache simplex_;
};

}  // namespace shatter
