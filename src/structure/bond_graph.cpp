#include "structure/bond_graph.h"

#include <algorithm>
#include <utility>

#include "geometry/disjoint_sets.h"

namespace shatter {
namespace {

/// A blow loads a crack's path only in part, so it must be this much faster than a plane wave.
constexpr double blow_inefficiency = 3;

/// A bond that is small for its shards gives way sooner, but at no less than this share of the
/// speed.
constexpr double least_fullness = 0.6;

// Flaws spread the bonds' breaking speeds by these factors, or cracks would stop on a neat sphere.
constexpr double worst_flaw = 0.8;
constexpr double best_flaw = 1.3;

/// In widths of the smaller shard. A crumb does not set the whole of a large neighbour moving.
constexpr double longest_span = 3;

/// A shard left with less of its bonded area, about one small face, would seem to hang by nothing.
constexpr double least_grip = 0.12;

}  // namespace

double breaking_speed(const Substance& substance) {
  return blow_inefficiency * substance.strength /
         std::sqrt(substance.youngs_modulus * substance.density);
}

BondGraph::BondGraph(const Fracture& fracture, const Substance& substance,
                     const BondOptions& options, std::vector<char> anchored, Random random)
    : fracture_(&fracture),
      substance_(substance),
      options_(options),
      anchored_(std::move(anchored)),
      random_(random) {
  link_up();
}

void BondGraph::link_up() {
  links_.clear();
  bonds_of_.assign(fracture_->shards.size(), {});
  for (const Bond& bond : fracture_->bonds) {
    const auto [a, b] = bond.shards;
    const MassProperties& first = fracture_->shards[a].mass;
    const MassProperties& second = fracture_->shards[b].mass;
    const double factor = options_.strength * std::pow(options_.level_factor, bond.level);

    const double side = std::cbrt(std::min(first.volume, second.volume));
    const double fullness = std::clamp(std::sqrt(bond.area) / side, least_fullness, 1.0);
    const double speed =
        breaking_speed(substance_) * factor * random_.uniform(worst_flaw, best_flaw);

    // The volume between the two centres is what the bond has to set moving.
    const double span = std::min(distance(first.centre, second.centre), longest_span * side);
    const double impulse = substance_.density * bond.area * span * speed;

    for (const Index shard : bond.shards) bonds_of_[shard].push_back(count_of(links_));
    links_.push_back({bond.shards, substance_.strength * factor, speed * fullness, impulse,
                      options_.enabled ? never : 0});
    level_count_ = std::max(level_count_, bond.level + 1);
    if (options_.enabled) weakest_speed_ = std::min(weakest_speed_, links_.back().speed);
  }
}

void BondGraph::follow_cut(std::span<const Index> parents, std::vector<char> anchored, int frame) {
  const std::vector<Link> before = std::exchange(links_, {});
  anchored_ = std::move(anchored);
  link_up();
  for (Link& link : links_) {
    const auto [a, b] = std::minmax(parents[link.shards[0]], parents[link.shards[1]]);
    const std::array was{a, b};
    const auto old = std::ranges::lower_bound(before, was, {}, &Link::shards);
    link.broken_at = old != before.end() && old->shards == was ? old->broken_at : frame;
  }
}

bool BondGraph::is_loose(Index shard) const {
  return std::ranges::none_of(bonds_of(shard), [&](Index bond) { return links_[bond].holds(); });
}

bool BondGraph::break_bond(Index bond, int frame) {
  Link& link = links_[bond];
  if (!link.holds() || (is_anchored(link.shards[0]) && is_anchored(link.shards[1]))) return false;
  link.broken_at = frame;
  return true;
}

void BondGraph::drop_dangling(std::span<const Index> shards, int frame) {
  for (const Index shard : shards) {
    double had = 0, has = 0;
    for (const Index bond : bonds_of(shard)) {
      had += fracture_->bonds[bond].area;
      has += links_[bond].holds() ? fracture_->bonds[bond].area : 0;
    }
    if (has >= least_grip * had) continue;
    for (const Index bond : bonds_of(shard)) break_bond(bond, frame);
  }
}

std::vector<std::vector<Index>> BondGraph::chunks_of(std::span<const Index> shards) const {
  DisjointSets sets(bonds_of_.size());
  Index first_anchored = no_index;
  for (const Index shard : shards) {
    for (const Index bond : bonds_of(shard)) {
      if (links_[bond].holds()) sets.join(shard, links_[bond].other(shard));
    }
    if (!is_anchored(shard)) continue;
    if (first_anchored == no_index) first_anchored = shard;
    sets.join(first_anchored, shard);
  }
  std::vector<std::vector<Index>> chunks;
  std::vector<Index> chunk_of_root(bonds_of_.size(), no_index);
  for (const Index shard : shards) {
    Index& chunk = chunk_of_root[sets.find(shard)];
    if (chunk == no_index) {
      chunk = count_of(chunks);
      chunks.emplace_back();
    }
    chunks[chunk].push_back(shard);
  }
  return chunks;
}

}  // namespace shatter
