#include "structure/shock.h"

#include <algorithm>
#include <queue>

namespace shatter {

namespace {

/// What a bond costs, against usual, when the shock comes back to work on it again.
constexpr double reflected_cost = 0.35;

// Waves of 3, 5, 7 and 9 radians across a radius give a hole lobes that never line up. Each changes
// its reach by `raggedness`, so that even all four leave it one hole.
constexpr double first_wave = 3;
constexpr double wave_spacing = 2;
constexpr double raggedness = 0.1;

/// Distance as a shock meets it: longer in some directions than in others, so that holes are
/// ragged.
class RaggedDistance {
 public:
  RaggedDistance(const Vec3& centre, Random random) : centre_(centre) {
    for (std::size_t i = 0; i < waves_.size(); ++i) {
      waves_[i] = random.direction() * (first_wave + wave_spacing * static_cast<double>(i));
    }
  }

  double operator()(const Vec3& point) const {
    const Vec3 way = normalized(point - centre_);
    double stretch = 1;
    for (const Vec3& wave : waves_) stretch += raggedness * std::sin(dot(wave, way) + wave.x);
    return stretch * distance(point, centre_);
  }

 private:
  Vec3 centre_;
  std::array<Vec3, 4> waves_;
};

/// Breaks bonds of one level. Returns the impulse that they took out of `impulse`.
double crack_level(BondGraph& graph, const Shock& shock, double impulse, int level,
                   const std::function<bool(Index shard)>& in_chunk, int frame,
                   std::vector<Index>& shaken) {
  using Ahead = std::pair<double, Index>;  // A bond's distance, and the bond.
  std::priority_queue<Ahead, std::vector<Ahead>, std::greater<>> front;
  const std::vector<Bond>& bonds = graph.fracture().bonds;
  std::vector<bool> reached(graph.fracture().shards.size());
  const RaggedDistance distance_to(shock.at, shock.random);
  double mass = shock.mass;
  const auto reach = [&](Index shard) {
    if (reached[shard]) return;
    reached[shard] = true;
    mass += graph.mass_of(shard);
    for (const Index bond : graph.bonds_of(shard)) {
      const Index other = graph.links()[bond].other(shard);
      if (reached[other] || !in_chunk(other)) continue;
      front.emplace(distance_to(bonds[bond].centre), bond);
    }
  };

  double left = impulse;
  reach(shock.shard);
  while (!front.empty() && left > mass * graph.weakest_speed()) {
    const Index bond = front.top().second;
    front.pop();
    const BondGraph::Link& link = graph.links()[bond];
    const double cost = link.impulse * (shock.reflects ? reflected_cost : 1);
    if (bonds[bond].level == level && left > std::max(mass * link.speed, cost) &&
        graph.break_bond(bond, frame)) {
      left -= cost;
      shaken.insert(shaken.end(), link.shards.begin(), link.shards.end());
    }
    for (const Index shard : link.shards) reach(shard);
  }
  return impulse - left;
}

}  // namespace

Damage spread_shock(BondGraph& graph, const Shock& shock,
                    const std::function<bool(Index shard)>& in_chunk, int frame) {
  Damage damage;
  for (int level = 0; level < graph.level_count(); ++level) {
    const double left = shock.mass * shock.speed - damage.impulse;
    damage.impulse += crack_level(graph, shock, left, level, in_chunk, frame, damage.shards);
  }
  std::ranges::sort(damage.shards);
  damage.shards.erase(std::unique(damage.shards.begin(), damage.shards.end()), damage.shards.end());
  graph.drop_dangling(damage.shards, frame);
  return damage;
}

}  // namespace shatter
