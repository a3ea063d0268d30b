// Shards are gathered from the farthest from an anchor to the nearest. Each group along the way
// hangs by the bonds that leave it, so statics gives their load exactly, and beam theory their
// stress.

#include "structure/overload.h"

#include <algorithm>
#include <queue>

#include "geometry/disjoint_sets.h"

namespace shatter {
namespace {

/// The least second moment of a section, over its area squared: that of a strip 800 times as wide
/// as it is deep. It keeps rounding from making a section infinitely weak.
constexpr double thinnest_section = 1e-4;

/// Sums over a group of shards, and over the bonds that it hangs by.
struct Overhang {
  double mass = 0;
  Vec3 mass_moment;

  double area = 0;
  double bearing = 0;  ///< Area times the stress that it bears.
  Vec3 facing;         ///< Area, along the normals out of the group.
  Vec3 area_moment;
  Mat3 second_moment;

  void add(const Overhang& other) {
    mass += other.mass;
    mass_moment += other.mass_moment;
    area += other.area;
    bearing += other.bearing;
    facing += other.facing;
    area_moment += other.area_moment;
    second_moment = second_moment + other.second_moment;
  }

  /// A `sign` of -1 takes out a bond that was added.
  void add_bond(const Bond& bond, const Vec3& centre, const Vec3& outward, double stress,
                double sign) {
    const double share = sign * bond.area;
    const Mat3 square = diagonal_matrix({1, 1, 1}) - outer_product(outward, outward);
    add({.area = share,
         .bearing = share * stress,
         .facing = outward * share,
         .area_moment = centre * share,
         .second_moment = (outer_product(centre, centre) + square * (bond.area / 12)) * share});
  }

  /// The greatest tension or shear in the section, over what it bears.
  [[nodiscard]] double load(const Vec3& gravity) const {
    if (!(area > 0 && bearing > 0)) return 0;
    const Vec3 centre = area_moment / area;
    const Vec3 weight = gravity * mass;
    const Vec3 normal = normalized(facing);
    const double pressure = dot(weight, normal) / area;
    const double shear = length(cross(weight, normal)) / area;

    const Vec3 moment = cross(mass_moment - centre * mass, gravity);
    const Vec3 hinge = normalized(moment);
    const Mat3 spread = second_moment - outer_product(centre, centre) * area;
    const Vec3 depthwise = normalized(cross(hinge, normal), tangents_of(hinge).u);
    const double second =
        std::max(dot(depthwise, spread * depthwise), thinnest_section * area * area);
    const double bending = length(moment) * std::sqrt(3 / (second * area));
    return std::max(bending - pressure, shear) * area / bearing;
  }
};

/// The shards that are not anchored, the one with the longest way to an anchor first.
std::vector<Index> outermost_first(const BondGraph& graph, std::span<const Index> chunk) {
  const std::vector<Shard>& shards = graph.fracture().shards;
  using Way = std::pair<double, Index>;
  std::priority_queue<Way, std::vector<Way>, std::greater<>> open;
  for (const Index shard : chunk) {
    if (graph.is_anchored(shard)) open.emplace(0, shard);
  }
  std::vector<bool> done(shards.size());
  std::vector<Index> order;
  while (!open.empty()) {
    const auto [way, shard] = open.top();
    open.pop();
    if (done[shard]) continue;
    done[shard] = true;
    if (!graph.is_anchored(shard)) order.push_back(shard);
    for (const Index bond : graph.bonds_of(shard)) {
      const Index next = graph.links()[bond].other(shard);
      if (!graph.links()[bond].holds() || done[next]) continue;
      open.emplace(way + distance(shards[shard].mass.centre, shards[next].mass.centre), next);
    }
  }
  std::ranges::reverse(order);
  return order;
}

class Gathering {
 public:
  Gathering(const BondGraph& graph, const Vec3& origin)
      : graph_(&graph),
        origin_(origin),
        sets_(graph.fracture().shards.size()),
        groups_(graph.fracture().shards.size()),
        gathered_(groups_.size()) {}

  /// Returns the group that the shard has joined.
  const Overhang& gather(Index shard) {
    const double mass = graph_->mass_of(shard);
    Overhang group{mass, (graph_->fracture().shards[shard].mass.centre - origin_) * mass};
    for (const Index index : graph_->bonds_of(shard)) {
      const BondGraph::Link& link = graph_->links()[index];
      if (!link.holds()) continue;
      const Index other = link.other(shard);
      const Bond& bond = graph_->fracture().bonds[index];
      const Index inner = gathered_[other] ? other : shard;
      group.add_bond(bond, bond.centre - origin_,
                     inner == link.shards[0] ? bond.normal : -bond.normal, link.stress,
                     gathered_[other] ? -1 : 1);
      if (!gathered_[other] || sets_.find(other) == sets_.find(shard)) continue;
      group.add(groups_[sets_.find(other)]);
      sets_.join(shard, other);
    }
    gathered_[shard] = true;
    return groups_[sets_.find(shard)] = group;
  }

  [[nodiscard]] bool together(Index a, Index b) { return sets_.find(a) == sets_.find(b); }

 private:
  const BondGraph* graph_;
  Vec3 origin_;
  DisjointSets sets_;
  std::vector<Overhang> groups_;  ///< At their roots.
  std::vector<bool> gathered_;
};

}  // namespace

std::vector<Index> break_overloaded(BondGraph& graph, std::span<const Index> chunk,
                                    const Vec3& gravity, int frame) {
  const std::vector<Index> order = outermost_first(graph, chunk);
  const Vec3 origin = graph.fracture().shards[chunk.front()].mass.centre;
  double worst = 1;
  std::size_t count = 0;
  Gathering trial(graph, origin);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const double load = trial.gather(order[i]).load(gravity);
    if (load <= worst) continue;
    worst = load;
    count = i + 1;
  }

  const std::span<const Index> outer = std::span(order).first(count);
  Gathering again(graph, origin);
  for (const Index shard : outer) again.gather(shard);
  std::vector<Index> broken;
  for (const Index shard : outer) {
    if (!again.together(shard, outer.back())) continue;
    for (const Index bond : graph.bonds_of(shard)) {
      if (again.together(shard, graph.links()[bond].other(shard))) continue;
      if (graph.break_bond(bond, frame)) broken.push_back(bond);
    }
  }
  return broken;
}

}  // namespace shatter
