#pragma once

#include "structure/block_system.h"
#include "structure/bond_graph.h"

namespace shatter {

/// Something that pushes on a chunk, in the space of the intact model.
struct Load {
  Index shard = 0;
  Vec3 at;
  Vec3 force, moment;  ///< N, and N m.

  /// Set where the chunk lies on something firm: the way out of it. A rigid body's solver may put
  /// the weight on any few such points, where a real one spreads it over all.
  Vec3 support;
};

/// A chunk as rigid nodes that are joined by elastic members, which tells the way that loads take
/// through it, even where statics alone cannot. A large chunk has several shards to a node.
class Framework {
 public:
  struct Node {
    Vec3 centre;
    double mass = 0;
    Mat3 inertia;
    Index object = 0;
    Index unknown = no_index;  ///< no_index if it is anchored.
    double modulus = 0;        ///< Pa
    double size = 0;           ///< m
  };

  /// The bonds between two nodes; between two objects, those that face one way.
  struct Member {
    std::array<Index, 2> nodes{};
    std::vector<Index> bonds;
    double area = 0;
    Vec3 centre;
    Vec3 facing;           ///< Area along the normals, from the first node to the second.
    Mat3 spread;           ///< As in Bond.
    double stiffness = 0;  ///< Pa for each metre that its sides move apart.
    Vec3 force, moment;    ///< On the second node, about `centre`, as last solved.
  };

  /// `chunk` is in rising order, and holds together or hangs from anchors.
  Framework(const BondGraph& graph, std::span<const Index> chunk);

  /// Finds each member's force. An anchored chunk bears `gravity`; any other is in balance with its
  /// own inertia. Returns false if there is no answer.
  bool solve(std::span<const Load> loads, const Vec3& gravity);

  /// The same, with the push of the supports shared among them as the chunk's bending decides.
  bool solve_on_supports(std::span<const Load> loads, const Vec3& gravity);

  [[nodiscard]] const BondGraph& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] std::span<const Index> members_at(Index node) const { return members_at_[node]; }
  [[nodiscard]] Index node_of(Index shard) const;

 private:
  void make_nodes();
  void make_members();
  void assemble();
  void add_load(std::vector<Vec6>& sums, Index node, const Vec3& at, const Vec3& force,
                const Vec3& moment) const;
  [[nodiscard]] std::vector<Vec6> node_loads(std::span<const Load> loads,
                                             const Vec3& gravity) const;
  void take_moves(std::span<const Vec6> moves);

  const BondGraph* graph_;
  std::vector<Index> chunk_, node_of_;
  std::vector<Node> nodes_;
  std::vector<Member> members_;
  Grouped<> members_at_;
  Index unknown_count_ = 0;
  BlockSystem system_;
  bool is_factored_ = false;
};

}  // namespace shatter
