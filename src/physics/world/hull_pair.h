#pragma once

#include <memory>

#include "physics/shape/distance.h"
#include "physics/world/body.h"
#include "physics/world/overlaps.h"

namespace shatter {

/// Where a hull is during a step, and how it moves.
struct HullMotion {
  Vec3 centre, velocity;
  double wobble = 0;  ///< m/s: the most that spin adds to the speed of a vertex.
  double rolled = 0;  ///< m: the sum of that over time.
  double size = 0;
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
  HullPair(PairKey key, bool may_overlap) : key_(key), allowance_(may_overlap ? infinity : 0) {}

  [[nodiscard]] PairKey key() const { return key_; }

  /// Whether the last search proves that they cannot touch within `seconds`.
  [[nodiscard]] bool stays_apart(const HullMotion& a, const HullMotion& b, double seconds) const {
    const double least_gap =
        gap_ + dot(a.centre - b.centre - offset_, normal_) - (a.rolled + b.rolled - rolled_);
    return !manifold_ && least_gap > reach(a, b, seconds);
  }

  /// Appends the points at which they may touch within `seconds`.
  void find_contacts(const PairSide& a, const PairSide& b, double seconds,
                     std::vector<ContactPoint>& contacts);

 private:
  /// A point of each core, in its hull's own axes.
  struct Point {
    Vec3 on_a, on_b;
    ContactMemory memory;
  };

  /// A search finds one point. Those of the last few, kept here, let a face rest on a face.
  struct Manifold {
    std::array<Point, 4> points;
    std::size_t count = 0;
  };

  /// The widest gap that could close.
  [[nodiscard]] double reach(const HullMotion& a, const HullMotion& b, double seconds) const {
    const double closing = a.wobble + b.wobble - dot(a.velocity - b.velocity, normal_);
    return contact_pad * (a.size < b.size ? a.size : b.size) + closing * seconds;
  }

  void search(const PairSide& a, const PairSide& b, double seconds);
  void add_face_points(const HullPairView& view, const Separation& nearest);
  void add_point(const Separation& found, double size);

  PairKey key_;
  std::unique_ptr<Manifold> manifold_;

  // As of the last search.
  Vec3 normal_, offset_;
  double gap_ = -infinity;
  double rolled_ = 0;
  double allowance_;
  SimplexCache simplex_;
};

}  // namespace shatter
