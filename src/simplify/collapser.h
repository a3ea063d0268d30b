#pragma once

#include <queue>
#include <span>
#include <vector>

#include "simplify/collapse_costs.h"

namespace shatter {

/// Simplifies shards by moving one point at a time onto a neighbour, the cheapest first. A point
/// moves in every shard that has it, so a closed shard stays closed and a whole skin stays whole.
/// The order of the moves does not depend on the budgets that are asked for.
class Collapser {
 public:
  /// No shard is taken below its entry in `fewest_triangles`.
  Collapser(const ShardMeshes& meshes, std::vector<Index> fewest_triangles);

  /// Makes all the moves that change nothing to be seen.
  void remove_redundant();

  /// Stops at `most` triangles or fewer, or else when no move is left.
  void reduce_to(std::size_t most);

  [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

  /// The shards as they stand, with each point then shifted to where it fits best. Points that only
  /// ever land on others lie inside a rounded shape, which would make it thinner with each level.
  [[nodiscard]] std::vector<ShardMesh> shards() const;

 private:
  /// Which moves are allowed. Each stage starts when the one before has none left.
  enum class Stage { lossless, careful, last_resort, spent };

  enum class Standing : std::uint8_t {
    stuck,      ///< It has no move, and is not in the queue.
    queued,     ///< At the cost of its cheapest move.
    held_back,  ///< At a higher cost, since that move was not allowed.
  };

  struct Move {
    double cost = 0;
    Index to = no_index;
    friend auto operator<=>(const Move&, const Move&) = default;  // NOLINT(*-nullptr)
  };

  struct Queued {
    double cost = 0;
    Index point = 0;
    Index version = 0;
    friend auto operator<=>(const Queued&, const Queued&) = default;  // NOLINT(*-nullptr)
  };

  /// An edge of a face, from a vertex at the point that may move to a vertex at a neighbour.
  struct Spoke {
    Index to = 0;  ///< The neighbour.
    Index vertex = 0;
    Index target = 0;
    friend auto operator<=>(const Spoke&, const Spoke&) = default;  // NOLINT(*-nullptr)
  };

  /// What a move does to one shard.
  struct ShardChange {
    Index shard = 0;
    Index lost_faces = 0;
    double volume = 0;
  };

  struct ShardState {
    Index faces = 0;
    Index fewest_faces = 0;
    double volume = 0;
    double first_volume = 0;  ///< 0 if it is open.
  };

  bool refill();
  void enqueue(Index point);
  void push(Index point, double cost, Standing standing);
  void take_next();
  void list_moves(Index point);
  [[nodiscard]] bool keeps_facing(const Assembly& assembly, Index from, Index to,
                                  const Vec3& place) const;
  void settle(Assembly& settled, std::vector<ShardState>& states, Index point) const;
  [[nodiscard]] bool keeps_shards(Index from, Index to);
  [[nodiscard]] bool keeps_topology(Index from, Index to, const ShardChange& change);
  void collapse(Index from, Index to, double cost);
  void slide_uv(Index vertex, Index from, Index to);

  Assembly assembly_;
  CollapseCosts costs_;
  std::vector<std::vector<Index>> faces_at_;  ///< Per point.
  std::vector<bool> removed_;                 ///< Per face.
  std::vector<ShardState> states_;
  std::size_t triangle_count_ = 0;

  Stage stage_ = Stage::careful;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
  std::vector<Index> versions_;  ///< Per point: that of its only entry in the queue that counts.
  std::vector<Standing> standings_;
  bool has_moved_ = true;  ///< Since the queue was filled.

  // Of the point that was last listed, and of the move that was last checked.
  std::vector<Spoke> spokes_;
  std::vector<Index> vertices_;
  std::vector<Move> moves_;
  std::vector<ShardChange> changes_;
  std::vector<Index> ring_, other_ring_;
};

}  // namespace shatter
