#include "structure/clusters.h"

#include <numeric>
#include <queue>

namespace shatter {
namespace {

/// A group with less than this share of the usual count is a scrap, and joins a neighbour.
constexpr double scrap_share = 0.4;

class Clustering {
 public:
  Clustering(const BondGraph& graph, std::span<const Index> chunk)
      : graph_(&graph), chunk_(chunk), groups_(chunk.size(), no_index) {}

  /// Takes up to `size` shards that have no group yet, the nearest to the seed first.
  void grow(Index seed, std::size_t size) {
    if (groups_[seed] != no_index || shard(seed).chip) return;
    using Candidate = std::pair<double, Index>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    open.emplace(0, seed);
    std::vector<Index> members;
    Index neighbour = no_index;
    while (!open.empty() && members.size() < size) {
      const Index place = open.top().second;
      open.pop();
      if (groups_[place] != no_index) continue;
      groups_[place] = count_;
      members.push_back(place);
      if (size == 1 || graph_->is_anchored(chunk_[place])) break;
      for_neighbours(place, [&](Index other) {
        if (shard(other).object != shard(seed).object || graph_->is_anchored(chunk_[other])) return;
        if (groups_[other] == no_index) {
          open.emplace(length_squared(shard(other).mass.centre - shard(seed).mass.centre), other);
        } else if (groups_[other] != count_ && neighbour == no_index) {
          neighbour = groups_[other];
        }
      });
    }
    const bool is_scrap =
        static_cast<double>(members.size()) < scrap_share * static_cast<double>(size);
    if (is_scrap && neighbour != no_index) {
      for (const Index place : members) groups_[place] = neighbour;
    } else {
      ++count_;
    }
  }

  std::vector<Index> finish() {
    for (Index place = 0; place < groups_.size(); ++place) {
      if (groups_[place] != no_index) continue;
      for_neighbours(place, [&](Index other) { groups_[place] = groups_[other]; });
      if (groups_[place] == no_index) groups_[place] = count_++;
    }
    return std::move(groups_);
  }

 private:
  [[nodiscard]] const Shard& shard(Index place) const {
    return graph_->fracture().shards[chunk_[place]];
  }

  /// Visits those that it holds on to, but not chips.
  template <typename Visit>
  void for_neighbours(Index place, const Visit& visit) const {
    for (const Index bond : graph_->bonds_of(chunk_[place])) {
      const BondGraph::Link& link = graph_->links()[bond];
      const Index other = link.other(chunk_[place]);
      if (link.holds() && !graph_->fracture().shards[other].chip) visit(place_in(chunk_, other));
    }
  }

  const BondGraph* graph_;
  std::span<const Index> chunk_;
  std::vector<Index> groups_;
  Index count_ = 0;
};

}  // namespace

std::vector<Index> cluster_shards(const BondGraph& graph, std::span<const Index> chunk,
                                  std::size_t most) {
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(chunk, [&](Index s) { return !graph.fracture().shards[s].chip; }));
  // Seeds in the order of the shards would lay the groups out in rows.
  std::vector<Index> seeds(chunk.size());
  std::iota(seeds.begin(), seeds.end(), Index{0});
  std::ranges::sort(seeds, {}, [&](Index place) { return mix_bits(chunk[place]); });
  Clustering clustering(graph, chunk);
  for (const Index seed : seeds) clustering.grow(seed, (count + most - 1) / most);
  return clustering.finish();
}

}  // namespace shatter
