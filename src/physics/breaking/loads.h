#pragma once

#include <map>

#include "physics/breaking/objects.h"
#include "physics/event_log.h"
#include "physics/joints/joints.h"
#include "structure/overload.h"

namespace shatter {

/// Breaks each chunk where its weight, its contacts and its inertia are more than it bears.
class Loads {
 public:
  /// Without `bonds.overload`, only what is ductile gives way.
  Loads(World& world, Chunks& chunks, const Joints& joints, EventLog& events,
        const BondOptions& options, Random random);

  [[nodiscard]] const Objects& objects() const { return objects_; }

  /// Call between steps, with the length of the last one, which may be 0.
  void break_overloaded(double seconds, int frame);

  /// Call when shards have been renumbered.
  void follow_cut();

 private:
  /// What is known of a body from earlier steps.
  struct Watch {
    std::optional<Framework> framework;  ///< Until one of its bonds breaks.
    double time = -infinity;             ///< When it was last judged,
    double force = 0, load = 0;          ///< under how many N, and what came of that.
  };

  struct Trial {
    Index body = 0;
    Watch* watch = nullptr;
    std::vector<Load> loads;
    std::vector<Index> touched;  ///< The bodies that pushed it.
    double force = 0;
    Overload verdict;
  };

  void forget_damaged();
  [[nodiscard]] std::vector<Trial> gather(double seconds);
  [[nodiscard]] bool is_due(const Trial& trial) const;
  void add_plane_supports(Trial& trial) const;
  void judge(Trial& trial) const;
  [[nodiscard]] std::vector<Index> find_pushers(const Trial& trial) const;
  void give_way(const Trial& trial, int frame);
  void shatter_pane(std::span<const Index> pane, int frame);
  void scatter(std::span<const Index> shards, const Vec3& across, double speed);

  World* world_;
  Chunks* chunks_;
  const Joints* joints_;
  EventLog* events_;
  bool breaks_brittle_, is_enabled_;
  Objects objects_;
  Random random_;
  std::map<Index, Watch> watches_;  ///< By body.
  std::size_t damage_seen_ = 0;     ///< In BondGraph::damage.
};

}  // namespace shatter
