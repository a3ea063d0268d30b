#include "structure/bond_graph.h"

#include <algorithm>
#include <utility>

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

Mat3 spread_of(const Bond& bond) {
  if (trace(bond.spread) > 0) return bond.spread;
  return (diagonal_matrix({1, 1, 1}) - outer_product(bond.normal, bond.normal)) *
         (bond.area * bond.area / 12);
}

BondGraph::BondGraph(const Fracture& fracture, const BondOptions& options,
                     std::vector<char> anchored, Random random)
    : fracture_(&fracture), options_(options), anchored_(std::move(anchored)), random_(random) {
  links_.reserve(fracture.bonds.size());
  for (const Bond& bond : fracture.bonds) {
    links_.push_back(link_for(bond, random_.uniform(worst_flaw, best_flaw)));
  }
  index_links();
}

BondGraph::Link BondGraph::link_for(const Bond& bond, double flaw) const {
  const auto [a, b] = bond.shards;
  const MassProperties& first = fracture_->shards[a].mass;
  const MassProperties& second = fracture_->shards[b].mass;
  Substance weaker = std::ranges::min(fracture_->substance_of(a), fracture_->substance_of(b), {},
                                      &Substance::strength);
  if (bond.strength > 0) weaker.strength = bond.strength;
  const double factor = options_.strength * std::pow(options_.level_factor, bond.level);

  const double side = std::cbrt(std::min(first.volume, second.volume));
  const double fullness = std::clamp(std::sqrt(bond.area) / side, least_fullness, 1.0);
  const double speed = breaking_speed(weaker) * factor * flaw;

  // The volume between the two centres is what the bond has to set moving.
  const double span = std::min(distance(first.centre, second.centre), longest_span * side);
  return {.shards = bond.shards,
          .stress = weaker.strength * factor,
          .speed = speed * fullness,
          .impulse = weaker.density * bond.area * span * speed,
          .flaw = flaw,
          .ductility =
              std::min(fracture_->substance_of(a).ductility, fracture_->substance_of(b).ductility),
          .residual = weaker.residual,
          .broken_at = options_.enabled ? never : 0};
}

void BondGraph::index_links() {
  bonds_of_.assign(fracture_->shards.size(), [&](const auto& put) {
    for (Index bond = 0; bond < links_.size(); ++bond) {
      for (const Index shard : links_[bond].shards) put(shard, bond);
    }
  });
  marks_.assign(fracture_->shards.size(), 0);
  for (Index bond = 0; bond < links_.size(); ++bond) {
    level_count_ = std::max(level_count_, fracture_->bonds[bond].level + 1);
    if (links_[bond].holds()) weakest_speed_ = std::min(weakest_speed_, links_[bond].speed);
  }
}

void BondGraph::follow_cut(std::span<const Index> parents, std::vector<char> anchored, int frame) {
  const std::vector<Link> before = std::exchange(links_, {});
  const Grouped<> bonds_before = std::move(bonds_of_);
  anchored_ = std::move(anchored);
  damage_.clear();
  links_.reserve(fracture_->bonds.size());
  for (const Bond& bond : fracture_->bonds) {
    const auto [a, b] = std::minmax(parents[bond.shards[0]], parents[bond.shards[1]]);
    const std::array was{a, b};
    const std::span<const Index> near = bonds_before[a];
    const auto old =
        std::ranges::lower_bound(near, was, {}, [&](Index i) { return before[i].shards; });
    if (old == near.end() || before[*old].shards != was) {
      links_.push_back({.shards = bond.shards, .broken_at = frame});
    } else if (before[*old].broken_at == never) {
      links_.push_back(link_for(bond, before[*old].flaw));
      links_.back().yielded_at = before[*old].yielded_at;
    } else {
      links_.push_back({.shards = bond.shards,
                        .yielded_at = before[*old].yielded_at,
                        .broken_at = before[*old].broken_at});
    }
  }
  index_links();
}

bool BondGraph::is_loose(Index shard) const {
  return std::ranges::none_of(bonds_of(shard),
                              [&](Index bond) { return links_[bond].broken_at == never; });
}

bool BondGraph::break_bond(Index bond, int frame) {
  Link& link = links_[bond];
  if (!link.holds() || (is_anchored(link.shards[0]) && is_anchored(link.shards[1]))) return false;
  (link.ductility > 0 ? link.yielded_at : link.broken_at) = frame;
  damage_.push_back(bond);
  return true;
}

void BondGraph::tear(Index bond, int frame) {
  links_[bond].broken_at = frame;
  damage_.push_back(bond);
}

void BondGraph::drop_dangling(std::span<const Index> shards, int frame) {
  for (const Index shard : shards) {
    if (fracture_->substance_of(shard).ductility > 0) continue;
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
  std::vector<std::vector<Index>> chunks;
  const auto gather = [&](std::vector<Index> chunk) {
    for (const Index shard : chunk) marks_[shard] = 1;
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const Index shard = chunk[i];
      for (const Index bond : bonds_of(shard)) {
        const Index other = links_[bond].other(shard);
        if (links_[bond].holds() && std::exchange(marks_[other], 1) == 0) chunk.push_back(other);
      }
    }
    std::ranges::sort(chunk);
    if (!chunk.empty()) chunks.push_back(std::move(chunk));
  };
  std::vector<Index> anchored;
  std::ranges::copy_if(shards, std::back_inserter(anchored),
                       [&](Index s) { return is_anchored(s); });
  gather(std::move(anchored));
  for (const Index shard : shards) {
    if (marks_[shard] == 0) gather({shard});
  }
  for (const std::vector<Index>& chunk : chunks) {
    for (const Index shard : chunk) marks_[shard] = 0;
  }
  return chunks;
}

}  // namespace shatter
