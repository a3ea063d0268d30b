#include "cut/patches.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "geometry/prefetch.h"

namespace shatter {
namespace {

template <typename Visit>
void for_each_cut_run(const Piece& piece, Visit visit) {
  for (Index begin = 0, end = 0; begin < piece.origins.size(); begin = end) {
    const Origin origin = piece.origins[begin];
    while (end < piece.origins.size() && piece.origins[end] == origin) ++end;
    if (origin.is_cut()) visit(origin.facet(), begin, end);
  }
}

void arrange_by_facet(Patches& patches) {
  if (patches.items.empty()) return;
  std::vector<Facet> facets(patches.items.size());
  std::ranges::transform(patches.items, facets.begin(), &Patch::facet);
  const auto [least, most] = std::ranges::minmax(facets);
  const Facet lowest = least & ~1U;
  if (most - lowest < 8 * facets.size()) {
    patches.by_facet = group_indices(facets.size(), (most | 1U) - lowest + 1,
                                     [&](Index i) { return facets[i] - lowest; });
    return;
  }
  // A few pieces from cuts far apart must not cost as much as all the facets in between.
  std::vector<Index> pairs(facets.size());
  std::ranges::transform(facets, pairs.begin(), [](Facet facet) { return facet / 2; });
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  patches.by_facet = group_indices(facets.size(), 2 * pairs.size(), [&](Index i) {
    return 2 * (std::ranges::lower_bound(pairs, facets[i] / 2) - pairs.begin()) + facets[i] % 2;
  });
}

}  // namespace

AreaSum area_sum(const Patch& patch, const Piece& piece) {
  AreaSum sum;
  for (Index t = patch.begin; t < patch.end; ++t) {
    const auto [a, b, c] = piece.surface.corners(t);
    sum.add_triangle(a, b, c);
  }
  return sum;
}

Patches patches_of(std::span<const Piece* const> pieces) {
  Patches patches;
  std::vector<Index>& first = patches.first_of_piece;
  first.resize(pieces.size() + 1);
  parallel_blocks(pieces.size(), 32, [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      if (i + 2 < to) prefetch(pieces[i + 2]->origins);
      for_each_cut_run(*pieces[i], [&](Facet, Index, Index) { ++first[i + 1]; });
    }
  });
  std::partial_sum(first.begin(), first.end(), first.begin());
  refill_in_parallel(patches.items, first.back());
  parallel_blocks(pieces.size(), 32, [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      if (i + 1 < to) prefetch(*pieces[i + 1]);
      Index next = first[i];
      for_each_cut_run(*pieces[i], [&](Facet facet, Index begin, Index end) {
        double area = 0;
        for (Index t = begin; t < end; ++t) area += length(pieces[i]->surface.area_vector(t));
        patches.items[next++] = {facet, static_cast<Index>(i), begin, end, area};
      });
    }
  });
  arrange_by_facet(patches);
  return patches;
}

}  // namespace shatter
