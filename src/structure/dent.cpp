#include "structure/dent.h"

#include <queue>
#include <set>

namespace shatter {
namespace {

// The mean bend and stretch of a dent's bonds, out to where the eye no longer sees it.
constexpr double mean_bend = radians(3);
constexpr double mean_stretch = 0.005;

/// A sheet gives way under a point load of this many times its plastic moment for each metre.
constexpr double collapse_ratio = 2 * pi;

/// Of a rectangle with the bond's area and least second moment.
double thickness_of(const Bond& bond) {
  const Mat3 spread = spread_of(bond);
  const double sum = trace(spread);
  const double product = (sum * sum - trace(spread * spread)) / 2;
  const double least = sum / 2 - std::sqrt(std::fmax(sum * sum / 4 - product, 0.0));
  return std::sqrt(12 * std::fmax(least, 0.0) / bond.area);
}

}  // namespace

bool spread_dent(BondGraph& graph, const Shock& shock, double seconds, int frame) {
  const std::vector<Bond>& bonds = graph.fracture().bonds;
  using Ahead = std::pair<double, Index>;  // A bond's distance, and the bond.
  std::priority_queue<Ahead, std::vector<Ahead>, std::greater<>> front;
  std::set<Index> reached;
  const auto reach = [&](Index shard) {
    if (!reached.insert(shard).second) return;
    for (const Index bond : graph.bonds_of(shard)) {
      const BondGraph::Link& link = graph.links()[bond];
      if (link.ductility == 0 || !(link.holds() || link.bends()) || !(bonds[bond].area > 0))
        continue;
      if (!reached.contains(link.other(shard)))
        front.emplace(distance(bonds[bond].centre, shock.at), bond);
    }
  };

  const double force = shock.mass * shock.speed / seconds;
  double energy = shock.mass * shock.speed * shock.speed / 2;
  bool any = false;
  reach(shock.shard);
  while (!front.empty() && energy > 0) {
    const Index bond = front.top().second;
    front.pop();
    const BondGraph::Link& link = graph.links()[bond];
    const double thickness = thickness_of(bonds[bond]);
    if (force < collapse_ratio * link.stress * thickness * thickness / 4) continue;
    const std::vector<Shard>& shards = graph.fracture().shards;
    const double span =
        distance(shards[link.shards[0]].mass.centre, shards[link.shards[1]].mass.centre);
    energy -= link.residual * link.stress * bonds[bond].area *
              (thickness / 4 * mean_bend + span * mean_stretch);
    any = graph.break_bond(bond, frame) || any;
    for (const Index shard : link.shards) reach(shard);
  }
  return any;
}

}  // namespace shatter
