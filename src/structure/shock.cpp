#include "structure/shock.h"

#include <algorithm>
#include <queue>

namespace shatter {

Damage spread_shock(BondGraph& graph, const Shock& shock,
                    const std::function<bool(Index shard)>& in_chunk, int frame) {
  using Ahead = std::pair<double, Index>;  // A bond, and the square of its distance.
  std::priority_queue<Ahead, std::vector<Ahead>, std::greater<>> front;
  std::vector<bool> reached(graph.fracture().shards.size());
  double mass = shock.mass;
  const auto reach = [&](Index shard) {
    if (reached[shard]) return;
    reached[shard] = true;
    mass += graph.mass_of(shard);
    for (const Index bond : graph.bonds_of(shard)) {
      const Index other = graph.links()[bond].other(shard);
      if (reached[other] || !in_chunk(other)) continue;
      front.emplace(length_squared(graph.fracture().bonds[bond].centre - shock.at), bond);
    }
  };

  Damage damage;
  double impulse = shock.mass * shock.speed;
  reach(shock.shard);
  while (!front.empty() && impulse > mass * graph.weakest_speed()) {
    const Index bond = front.top().second;
    front.pop();
    const BondGraph::Link& link = graph.links()[bond];
    if (impulse > std::max(mass * link.speed, link.impulse) && graph.break_bond(bond, frame)) {
      impulse -= link.impulse;
      damage.impulse += link.impulse;
      damage.shards.insert(damage.shards.end(), link.shards.begin(), link.shards.end());
    }
    for (const Index shard : link.shards) reach(shard);
  }
  std::ranges::sort(damage.shards);
  damage.shards.erase(std::unique(damage.shards.begin(), damage.shards.end()), damage.shards.end());
  return damage;
}

}  // namespace shatter
