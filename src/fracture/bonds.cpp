#include "fracture/bonds.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "fracture/contacts.h"
#include "fracture/joints.h"
#include "fracture/proximity.h"
#include "geometry/prefetch.h"

namespace shatter {
namespace {

/// Sums the contacts from `begin` to `end`, which are those of one pair of shards. It has no area
/// if they meet only along an edge, where they can share a face of mere rounding.
Bond bond_of_run(const Fracture& fracture, const Contacts& contacts, Index begin, Index end) {
  ContactArea sum;
  Facet earliest = no_index;
  for (Index i = begin; i < end; ++i) {
    sum.add(contacts.area_of(contacts[i]));
    earliest = std::min(earliest, contacts[i].facet);
  }
  const std::array<Index, 2> shards = contacts[begin].pieces;
  const MassProperties& first = fracture.shards[shards[0]].mass;
  const MassProperties& second = fracture.shards[shards[1]].mass;
  const double volume = std::min(first.volume, second.volume);
  if (sum.area * sum.area * sum.area <= 1e-18 * volume * volume) return {};
  return {shards,
          sum.area,
          sum.moment / sum.area,
          normalized(sum.vector, normalized(second.centre - first.centre)),
          run_of(fracture, earliest).level,
          sum.spread()};
}

/// Gives each pair of shards in contact its bond, and returns the bond of each contact.
std::vector<Index> bond_contacts(Fracture& fracture, const Contacts& contacts) {
  std::vector<Index> starts;
  starts.reserve(contacts.size() + 1);
  for (Index i = 0; i < contacts.size(); ++i) {
    const auto [a, b] = contacts[i].pieces;
    if (i == 0 || b != contacts[i - 1].pieces[1] || a != contacts[i - 1].pieces[0])
      starts.push_back(i);
  }
  starts.push_back(count_of(contacts));
  std::vector<Bond>& bonds = fracture.bonds;
  refill_in_parallel(bonds, starts.size() - 1);
  parallel_blocks(bonds.size(), 256, [&](std::size_t begin, std::size_t end) {
    Index last_shard = no_index;
    for (std::size_t i = begin; i < end; ++i) {
      const Index shard = contacts[starts[i]].pieces[0];
      if (std::exchange(last_shard, shard) != shard) prefetch(fracture.shards[shard + 1].piece);
      bonds[i] = bond_of_run(fracture, contacts, starts[i], starts[i + 1]);
    }
  });

  std::vector<Index> bond_of(contacts.size(), no_index);
  Index count = 0;
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    if (bonds[i].area == 0) continue;
    std::fill(bond_of.begin() + starts[i], bond_of.begin() + starts[i + 1], count);
    if (count != i) bonds[count] = bonds[i];
    ++count;
  }
  bonds.resize(count);
  return bond_of;
}

/// Lists the cracks, and returns the crack of each patch.
std::vector<Index> list_cracks(Fracture& fracture, const Patches& patches, const Contacts& contacts,
                               const std::vector<Index>& bond_of) {
  std::vector<Index> crack_of(patches.items.size(), no_index);
  std::map<Index, std::vector<Index>> shared;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (bond_of[i] == no_index) continue;
    for (const Index patch : {contacts[i].front, contacts[i].back}) {
      if (crack_of[patch] == no_index) crack_of[patch] = bond_of[i];
      if (crack_of[patch] == bond_of[i]) continue;
      std::vector<Index>& bonds = shared.try_emplace(patch, 1, crack_of[patch]).first->second;
      if (bonds.back() != bond_of[i]) bonds.push_back(bond_of[i]);
    }
  }
  fracture.cracks.resize(fracture.bonds.size());
  parallel_blocks(fracture.bonds.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<Index>(begin); i < end; ++i) fracture.cracks[i] = {i};
  });
  std::map<std::vector<Index>, Index> known;
  for (const auto& [patch, bonds] : shared) {
    const auto [entry, is_new] = known.try_emplace(bonds, count_of(fracture.cracks));
    if (is_new) fracture.cracks.push_back(bonds);
    crack_of[patch] = entry->second;
  }
  return crack_of;
}

}  // namespace

const FacetRun& run_of(const Fracture& fracture, Facet facet) {
  return *std::prev(std::ranges::upper_bound(fracture.facet_runs, facet, {}, &FacetRun::first));
}

void find_bonds(Fracture& fracture) {
  std::vector<const Piece*> pieces;
  pieces.reserve(fracture.shards.size());
  for (const Shard& shard : fracture.shards) pieces.push_back(&shard.piece);
  const Patches patches = patches_of(pieces);
  const Contacts contacts(pieces, patches);

  const std::vector<Index> bond_of = bond_contacts(fracture, contacts);
  const std::vector<Index> crack_of = list_cracks(fracture, patches, contacts, bond_of);
  parallel_blocks(pieces.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      std::vector<Index>& cracks = fracture.shards[i].crack_of;
      cracks.assign(pieces[i]->origins.size(), no_index);
      for (Index p = patches.first_of_piece[i]; p < patches.first_of_piece[i + 1]; ++p) {
        const Patch& patch = patches.items[p];
        std::fill(cracks.begin() + patch.begin, cracks.begin() + patch.end, crack_of[p]);
      }
    }
  });
  if (fracture.contact_distance > 0) add_proximity_bonds(fracture);
  apply_joints(fracture);
}

}  // namespace shatter
