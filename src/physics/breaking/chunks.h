#pragma once

#include "base/warnings.h"
#include "physics/model_facts.h"
#include "physics/world/world.h"
#include "structure/bond_graph.h"

namespace shatter {

/// Keeps a body in the world for each chunk: each set of shards that hold together. A chunk that
/// comes apart is replaced by new bodies, so a body's shards never change.
class Chunks {
 public:
  Chunks(World& world, const Fracture& fracture, const SimulationOptions& options,
         const ModelFacts& model, Random random, Warnings& warnings);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] BondGraph& graph() { return graph_; }
  [[nodiscard]] const BondGraph& graph() const { return graph_; }
  [[nodiscard]] const TypicalShard& typical() const { return typical_; }

  [[nodiscard]] Index shard_count() const { return count_of(parts_); }
  [[nodiscard]] Index body_of(Index shard) const { return parts_[shard].body; }
  [[nodiscard]] const Vec3& pivot_of(Index shard) const {
    return graph_.fracture().shards[shard].mass.centre;
  }
  [[nodiscard]] Vec3 position_of(Index shard) const {
    return world_->body(body_of(shard)).to_world(pivot_of(shard));
  }
  [[nodiscard]] double size_of(Index shard) const { return parts_[shard].size; }

  [[nodiscard]] std::span<const Vec3> outline_of(Index shard) const {
    return parts_[shard].shape.outline;
  }

  [[nodiscard]] std::span<const Index> hulls_of(Index shard) const { return parts_[shard].hulls; }

  /// The one body of all that is anchored, or no_index.
  [[nodiscard]] Index fixed_body() const { return fixed_body_; }

  /// no_index for one that belongs to no shard, or no longer does.
  [[nodiscard]] Index shard_of_hull(Index hull) const {
    return hull < shard_of_hull_.size() ? shard_of_hull_[hull] : no_index;
  }

  /// Empty for a body that is gone, or is no part of the model.
  [[nodiscard]] std::span<const Index> shards_of(Index body) const;

  /// The body that it was a piece of, or no_index.
  [[nodiscard]] Index parent_of(Index body) const { return families_[body].parent; }

  /// The shard of the hit's first body that takes it.
  [[nodiscard]] Index shard_hit(const Hit& hit) const;

  /// Call when bonds of a body have broken. Returns its pieces, or none if it is still whole.
  std::vector<Index> split(Index body);

  /// The same for several, which may repeat.
  std::vector<Index> split_all(std::vector<Index> bodies);

  /// Frees what the anchors whose time has come were holding. Returns when the next one's comes.
  double release_anchors();

  /// Follows cut_shards, whose result is `parents`.
  void follow_cut(std::span<const Index> parents, int frame);

  /// Per shard. It leaves this object without them.
  [[nodiscard]] std::vector<std::vector<Surface>> take_hulls();

 private:
  struct Part {
    CollisionShape shape;
    std::vector<Index> hulls;
    double size = 0;
    Index body = no_index;
  };

  struct Family {
    std::vector<Index> shards;
    Index parent = no_index;
  };

  [[nodiscard]] std::vector<char> find_anchored(const Fracture& fracture, Warnings& warnings) const;
  [[nodiscard]] std::vector<Index> neighbours_together(std::span<const Index> shards) const;
  [[nodiscard]] std::vector<std::vector<Index>> in_order_of_hulls(
      std::vector<std::vector<Index>> chunks) const;
  void shape_parts(std::span<const Index> fresh);
  void steady_joints(RigidBody& body, std::span<const Index> shards) const;
  [[nodiscard]] RigidBody assemble(std::span<const Index> shards) const;
  std::vector<Index> replace(Index body, std::vector<std::vector<Index>> pieces);
  Index add(RigidBody body, std::vector<Index> shards, Index parent);

  World* world_;
  std::vector<const AnchorOptions*> anchors_;  ///< Those that still hold.
  bool is_cut_by_hits_;
  TypicalShard typical_;
  BondGraph graph_;
  std::vector<Part> parts_;  ///< Per shard.
  Index fixed_body_ = no_index;
  std::vector<Index> shard_of_hull_;
  std::vector<Family> families_;  ///< Per body.
};

}  // namespace shatter
