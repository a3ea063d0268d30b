#pragma once

#include "physics/joints/joint_rows.h"
#include "structure/bond_graph.h"

namespace shatter {

/// A ductile bond that has yielded. It resists with the plastic force and moments of its section,
/// and stays as it is left: each row aims for no speed, with a limited impulse.
class BentBond {
 public:
  /// `span` is the length of material, in metres, that stretches with it.
  BentBond(const Bond& bond, const BondGraph::Link& link, double span);

  /// `a` and `b` are the bodies of its two shards.
  [[nodiscard]] Joint joint(const RigidBody& a, const RigidBody& b, double seconds) const;

  /// Call after the step, with that joint.
  void follow(const Joint& solved, const RigidBody& a, const RigidBody& b, double seconds);

  [[nodiscard]] bool is_torn() const { return damage_ > 1; }
  [[nodiscard]] const Wrench& wrench() const { return wrench_; }
  [[nodiscard]] const Vec3& centre() const { return centre_; }

  /// Takes over the state of the one that it was before a cut.
  void inherit(const BentBond& old);

 private:
  [[nodiscard]] Vec3 turn_error(const RigidBody& a, const RigidBody& b) const;
  [[nodiscard]] double plastic_moment(const Vec3& axis) const;

  Vec3 centre_, normal_, wide_axis_;  ///< In rest space.
  Mat3 spread_;
  double area_, stress_, span_;
  double ductility_;    ///< Radians.
  double squeeze_ = 0;  ///< What it bears in compression, over what it does in tension.
  bool is_round_;

  Vec3 slip_;          ///< How far the second side has stretched from the first, in rest space.
  Quat bend_;          ///< How the first side stays turned from the second.
  double strain_ = 0;  ///< Radians: its bend, and as much again as its stretch is worth.
  double damage_ = 0;
  Wrench wrench_;
};

}  // namespace shatter
