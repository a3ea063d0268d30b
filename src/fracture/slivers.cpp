#include "fracture/slivers.h"

#include <algorithm>
#include <map>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "cut/join.h"
#include "fracture/contacts.h"
#include "fracture/fracture.h"
#include "geometry/disjoint_sets.h"
#include "geometry/prefetch.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

bool is_film(const Shard& shard, double size) {
  const Surface& surface = shard.piece.surface;
  const Box box = bounds_of(surface.positions);
  const double rounding = 1.2e-7 * Box{{}, max_each(abs_each(box.min), abs_each(box.max))}.size();
  const double least = 1e-6 * size;
  // No area is needed for the great many shards that plainly have some body.
  if (shard.mass.volume > 100 * (least + rounding) * length_squared(box.extent())) return false;
  const double depth = shard.mass.volume / area_of(surface);
  if (!(depth > least)) return true;
  if (depth > 2 * rounding) return false;
  Surface rounded = surface;
  for (Vec3& position : rounded.positions) position = to_double(to_float(position));
  return volume_of(rounded) < 0.75 * shard.mass.volume;
}

/// For each shard that starts a group, the members of the group, largest first.
std::vector<std::vector<Index>> choose_groups(const std::vector<Shard>& shards,
                                              const std::vector<char>& films, double min_volume) {
  std::vector<const Piece*> pieces;
  std::vector<double> volumes;
  std::vector<Index> order;
  for (const Shard& shard : shards) {
    order.push_back(count_of(order));
    pieces.push_back(&shard.piece);
    volumes.push_back(shard.mass.volume);
  }
  const Patches patches = patches_of(pieces);
  std::vector<std::vector<std::pair<Index, double>>> touching(shards.size());
  const Contacts contacts(pieces, patches);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const auto [a, b] = contacts[i].pieces;
    const double area = contacts.area_of(contacts[i]).area;
    touching[a].emplace_back(b, area);
    touching[b].emplace_back(a, area);
  }

  std::ranges::stable_sort(order, {}, [&](Index i) { return volumes[i]; });
  DisjointSets sets(shards.size());
  std::vector<char> thin = films;
  for (const Index shard : order) {
    throw_if_cancelled();
    for (Index own = sets.find(shard); thin[own] != 0 || volumes[own] < min_volume;
         own = sets.find(shard)) {
      std::map<Index, double> areas;
      for (const auto& [other, area] : touching[own]) areas[sets.find(other)] += area;
      areas.erase(own);
      if (areas.empty()) break;
      const Index host = std::ranges::max_element(areas, {}, [](const auto& entry) {
                           return entry.second;
                         })->first;
      sets.join(own, host);
      const Index root = std::min(own, host);
      const Index joined = std::max(own, host);
      volumes[root] += volumes[joined];
      thin[root] = std::min(thin[root], thin[joined]);
      touching[root].insert(touching[root].end(), touching[joined].begin(), touching[joined].end());
      touching[joined] = {};
    }
  }
  std::vector<std::vector<Index>> groups(shards.size());
  std::ranges::reverse(order);
  for (const Index shard : order) {
    if (thin[sets.find(shard)] == 0) groups[sets.find(shard)].push_back(shard);
  }
  return groups;
}

Shard merged(std::vector<Shard>& shards, const std::vector<Index>& group) {
  if (group.size() == 1) return std::move(shards[group[0]]);
  std::vector<const Piece*> pieces;
  Surface flat;
  const bool rough = !shards[group[0]].flat.triangles.empty();
  for (const Index member : group) {
    pieces.push_back(&shards[member].piece);
    if (rough) append(flat, shards[member].flat);
  }
  Shard result = shard_of(shards[group[0]], join_pieces(pieces));
  result.flat = std::move(flat);
  return result;
}

}  // namespace

void merge_slivers(std::vector<Shard>& siblings, double min_volume, double size) {
  std::vector<char> films(siblings.size());
  parallel_blocks(siblings.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (i + 2 < end) prefetch(siblings[i + 2].piece.surface.positions);
      films[i] = is_film(siblings[i], size) ? 1 : 0;
    }
  });
  const auto is_small = [&](const Shard& shard) { return shard.mass.volume < min_volume; };
  if (std::ranges::count(films, 1) == 0 && std::ranges::none_of(siblings, is_small)) return;

  std::vector<std::vector<Index>> groups = choose_groups(siblings, films, min_volume);
  std::erase_if(groups, [](const std::vector<Index>& group) { return group.empty(); });
  std::vector<Shard> result(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) { result[i] = merged(siblings, groups[i]); });
  siblings = std::move(result);
}

}  // namespace shatter
