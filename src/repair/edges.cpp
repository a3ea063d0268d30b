#include "repair/edges.h"

#include <algorithm>
#include <numeric>

#include "geometry/disjoint_sets.h"

namespace shatter {

Edges::Edges(const Surface& surface) {
  // A counting sort by the lower position, then a sort of each small bucket by the higher.
  const std::size_t side_count = 3 * surface.triangles.size();
  std::vector<Index> ends(surface.positions.size() + 1);
  for (const auto& [a, b, c] : surface.triangles) {
    for (const Index low : {std::min(a, b), std::min(b, c), std::min(c, a)}) ++ends[low + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint64_t> keys(side_count);  // The higher position, the side, its direction.
  std::uint64_t side = 0;
  const auto add = [&](Index from, Index to) {
    keys[ends[std::min(from, to)]++] =
        std::uint64_t{std::max(from, to)} << 32 | side++ << 1 | (from < to ? 1 : 0);
  };
  for (const auto& [a, b, c] : surface.triangles) {
    add(a, b);
    add(b, c);
    add(c, a);
  }

  sides_.resize(side_count);
  edge_of_.resize(side_count);
  starts_.reserve(side_count / 2 + 1);
  Index at = 0;
  for (const Index end : ends) {
    std::sort(keys.begin() + at, keys.begin() + end);
    while (at < end) {
      const Index edge = count_of(starts_);
      const Index start = starts_.emplace_back(at);
      Index rising = 0;
      for (; at < end && keys[at] >> 32 == keys[start] >> 32; ++at) {
        sides_[at] = static_cast<Index>(keys[at]) >> 1;
        edge_of_[sides_[at]] = edge;
        rising += static_cast<Index>(keys[at] & 1);
      }
      open_count_ += (at - start) % 2;
      unbalanced_count_ += 2 * rising != at - start ? 1 : 0;
    }
  }
  starts_.push_back(at);
}

Groups groups_of(DisjointSets& sets, std::size_t count) {
  Groups groups;
  std::vector<Index> group_of(count);
  for (Index item = 0; item < count; ++item) {
    const Index root = sets.find(item);
    if (root == item) {
      group_of[root] = count_of(groups);
      groups.emplace_back();
    }
    groups[group_of[root]].push_back(item);
  }
  return groups;
}

Groups connected_parts(const Surface& surface) {
  DisjointSets sets(surface.triangles.size());
  std::vector<Index> user_of(surface.positions.size(), no_index);
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    for (const Index corner : surface.triangles[t]) {
      if (user_of[corner] == no_index) user_of[corner] = t;
      sets.join(user_of[corner], t);
    }
  }
  return groups_of(sets, surface.triangles.size());
}

}  // namespace shatter
