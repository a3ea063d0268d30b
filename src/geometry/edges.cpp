#include "geometry/edges.h"

#include <algorithm>

#include "base/groups.h"

namespace shatter {

Edges::Edges(const Surface& surface) {
  // A counting sort by the lower position, then a sort of each small bucket by the higher.
  const std::size_t side_count = 3 * surface.triangles.size();
  Grouped<std::uint64_t> by_low(surface.positions.size(), [&](const auto& put) {
    std::uint64_t side = 0;
    const auto add = [&](Index from, Index to) {  // The higher position, the side, its direction.
      put(std::min(from, to),
          std::uint64_t{std::max(from, to)} << 32 | side++ << 1 | (from < to ? 1 : 0));
    };
    for (const auto& [a, b, c] : surface.triangles) {
      add(a, b);
      add(b, c);
      add(c, a);
    }
  });

  sides_.resize(side_count);
  edge_of_.resize(side_count);
  starts_.reserve(side_count / 2 + 1);
  Index at = 0;
  for (Index low = 0; low < by_low.group_count(); ++low) {
    const std::span<std::uint64_t> keys = by_low[low];
    std::sort(keys.begin(), keys.end());
    for (auto key = keys.begin(); key != keys.end();) {
      const Index edge = count_of(starts_);
      const Index start = starts_.emplace_back(at);
      const std::uint64_t high = *key >> 32;
      Index rising = 0;
      for (; key != keys.end() && *key >> 32 == high; ++key, ++at) {
        sides_[at] = static_cast<Index>(*key) >> 1;
        edge_of_[sides_[at]] = edge;
        rising += static_cast<Index>(*key & 1);
      }
      open_count_ += (at - start) % 2;
      unbalanced_count_ += 2 * rising != at - start ? 1 : 0;
      pinched_count_ += high == low ? 1 : 0;
    }
  }
  starts_.push_back(at);
}

std::vector<Index> unpaired_sides(const Surface& surface, std::span<const Index> triangles) {
  std::vector<std::pair<std::uint64_t, Index>> by_edge;
  by_edge.reserve(3 * triangles.size());
  for (const Index t : triangles) {
    for (Index side = 3 * t; side < 3 * t + 3; ++side) {
      const std::uint64_t from = tail_of(surface, side);
      const std::uint64_t to = head_of(surface, side);
      if (from != to) by_edge.emplace_back(std::min(from, to) << 32 | std::max(from, to), side);
    }
  }
  if (surface.positions.size() > 4 * by_edge.size() || !std::ranges::is_sorted(triangles)) {
    std::sort(by_edge.begin(), by_edge.end());
  } else {
    // Two passes of a counting sort give the same order several times faster.
    for (const int shift : {0, 32}) {
      by_edge = sorted_by_key(by_edge, surface.positions.size(), [=](const auto& entry) {
        return static_cast<Index>(entry.first >> shift);
      });
    }
  }
  std::vector<Index> unpaired;
  for (const auto& [edge, side] : by_edge) {
    if (!unpaired.empty() && tail_of(surface, unpaired.back()) == head_of(surface, side) &&
        head_of(surface, unpaired.back()) == tail_of(surface, side)) {
      unpaired.pop_back();
    } else {
      unpaired.push_back(side);
    }
  }
  return unpaired;
}

}  // namespace shatter
