#pragma once

#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

/// Two indices in one number, which sorts by the first.
using PairKey = std::uint64_t;

constexpr PairKey pair_key(Index a, Index b) {
  return a < b ? PairKey{a} << 32 | b : PairKey{b} << 32 | a;
}
constexpr std::array<Index, 2> pair_of(PairKey key) {
  return {static_cast<Index>(key >> 32), static_cast<Index>(key)};
}

struct SweptBox {
  Vec3f min, max;
  Index item = 0;
  Index group = 0;  ///< Boxes of one group are never paired.
};

/// Appends the items of each two boxes that overlap. It leaves `boxes` changed.
void find_overlaps(std::vector<SweptBox>& boxes, std::vector<PairKey>& pairs);

/// Sorts pairs whose indices are all below `count`.
void sort_pairs(std::vector<PairKey>& pairs, Index count);

}  // namespace shatter
