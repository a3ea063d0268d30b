#include "structure/snap.h"

#include <algorithm>
#include <map>

namespace shatter {
namespace {

// A plank's span is at least this many times its width and its thickness.
constexpr double widths_in_a_span = 2;
constexpr double thicknesses_in_a_span = 4;

/// In thicknesses. A blow nearer than this to a support is borne by it, and bends nothing.
constexpr double shortest_lever = 1.5;

/// The cosine of the angle to the plank, beyond which a blow runs along it.
constexpr double most_lengthwise = 0.7;

/// m. Fibres resist with their full strength until they have slid this far past each other, which
/// gives timber its 20 kJ for each m^2 of section.
constexpr double fibre_slip = 0.005;

/// The shards of one object that hold together with `first`.
std::vector<Index> plank_of(const BondGraph& graph, Index first) {
  const std::vector<Shard>& shards = graph.fracture().shards;
  std::vector<Index> plank{first};
  std::vector<bool> reached(shards.size());
  reached[first] = true;
  for (std::size_t i = 0; i < plank.size(); ++i) {
    for (const Index bond : graph.bonds_of(plank[i])) {
      const Index other = graph.links()[bond].other(plank[i]);
      if (reached[other] || !graph.links()[bond].holds() || graph.is_anchored(other) ||
          shards[other].object != shards[first].object) {
        continue;
      }
      reached[other] = true;
      plank.push_back(other);
    }
  }
  std::ranges::sort(plank);
  return plank;
}

}  // namespace

Damage snap_plank(BondGraph& graph, const Shock& shock, const Vec3& push, const Mat3& axes,
                  double strength, int frame) {
  const Fracture& fracture = graph.fracture();
  if (!fracture.parts[fracture.shards[shock.shard].part].is_fibrous ||
      graph.is_anchored(shock.shard) || shock.mass < graph.mass_of(shock.shard)) {
    return {};
  }
  const std::vector<Index> plank = plank_of(graph, shock.shard);
  Box box;  // About the blow.
  for (const Index shard : plank) {
    for (const Vec3& point : fracture.shards[shard].collision_surface().positions) {
      box.add(axes * (point - shock.at));
    }
  }
  const std::size_t along = max_axis(box.extent());
  const Vec3 axis = axes.rows[along];
  const auto [thickness, width] = std::pair<double, double>(
      std::minmax({box.extent()[(along + 1) % 3], box.extent()[(along + 2) % 3]}));
  if (std::abs(dot(push, axis)) > most_lengthwise) return {};

  // The span ends at the nearest support on each side, or else where the plank does. One that is
  // far to the side of the blow is only prised off.
  double from = box.min[along], to = box.max[along];
  bool is_held = false;
  for (const Index shard : plank) {
    for (const Index bond : graph.bonds_of(shard)) {
      const BondGraph::Link& link = graph.links()[bond];
      if (!link.holds() || std::ranges::binary_search(plank, link.other(shard))) continue;
      is_held = true;
      const Vec3 offset = fracture.bonds[bond].centre - shock.at;
      const double place = dot(offset, axis);
      if (distance(offset, axis * place) > std::max(width / 2, shortest_lever * thickness))
        continue;
      (place < 0 ? from : to) = place < 0 ? std::max(from, place) : std::min(to, place);
    }
  }
  // A whole plank may only lie on its supports. A loose piece of one is pushed aside instead.
  const auto is_whole = [&] {
    return std::ranges::count(fracture.shards, fracture.shards[shock.shard].object,
                              &Shard::object) == std::ssize(plank);
  };
  if ((!is_held && !is_whole()) || std::min(-from, to) < shortest_lever * thickness ||
      to - from < std::max(widths_in_a_span * width, thicknesses_in_a_span * thickness)) {
    return {};
  }

  std::map<Index, int> halves;  // -1 or 1 for each shard of the span.
  double mass = 0;
  for (const Index shard : plank) {
    const double place = dot(fracture.shards[shard].mass.centre - shock.at, axis);
    // A stub that is shorter than the plank is wide goes with the span.
    if ((place < from && from - box.min[along] > width) ||
        (place > to && box.max[along] - to > width))
      continue;
    halves[shard] = place < 0 ? -1 : 1;
    mass += graph.mass_of(shard);
  }
  std::vector<Index> torn;
  bool has_two_halves = false;
  for (const auto& [shard, half] : halves) {
    for (const Index bond : graph.bonds_of(shard)) {
      const BondGraph::Link& link = graph.links()[bond];
      const auto other = halves.find(link.other(shard));
      if (!link.holds() || (other != halves.end() && other->second == half)) continue;
      torn.push_back(bond);
      has_two_halves = has_two_halves || other != halves.end();
    }
  }
  // The supports take as much again as the middle. What is lighter than the span only dents it.
  const double work = 2 * strength * fibre_slip * width * thickness;
  if (!has_two_halves || shock.mass < mass || shock.mass * shock.speed * shock.speed / 2 < work)
    return {};

  for (const Index bond : torn) graph.break_bond(bond, frame);
  Damage damage{.impulse = 2 * work / shock.speed};
  for (const auto& entry : halves) damage.shards.push_back(entry.first);
  return damage;
}

}  // namespace shatter
