#pragma once

#include <map>

#include "physics/event_log.h"
#include "physics/joints/bent_bond.h"
#include "physics/joints/tie.h"
#include "structure/framework.h"

namespace shatter {

/// All that joins chunks without making them one: bent bonds, hinges and ropes.
class Joints {
 public:
  Joints(World& world, Chunks& chunks, EventLog& events, const SimulationOptions& options,
         Warnings& warnings);

  /// Gives the world its joints for a step. Call before each search for contacts.
  void tie(double seconds);

  /// Call after the step. It tears those that can take no more.
  void follow(double seconds, int frame);

  /// Follows cut_shards, whose result is `parents`.
  void follow_cut(std::span<const Index> parents);

  /// What they did to each side in the last step.
  [[nodiscard]] std::vector<Load> loads() const;

 private:
  void take_new_bends();
  void spare_contacts();
  void add_bend(Index bond);
  [[nodiscard]] const RigidBody& body_at(Index shard) const;
  bool add_joint(const std::array<Index, 2>& shards, Joint joint);
  void tear(const std::array<Index, 2>& shards, const Vec3& at_rest, double impulse);

  World* world_;
  Chunks* chunks_;
  EventLog* events_;
  std::map<Index, BentBond> bends_;  ///< By bond.
  std::map<Index, std::array<Index, 2>> bent_shards_;
  std::vector<Tie> ties_;
  std::size_t damage_seen_ = 0;  ///< In BondGraph::damage.

  // Those that have one of the world's joints in this step, in its order.
  std::vector<Index> active_bends_, active_ties_;
};

}  // namespace shatter
