#pragma once

#include <numeric>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// Union-find. The root of a set is always its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count = 0) { reset(count); }

  void reset(std::size_t count) {
    parent_.resize(count);
    std::iota(parent_.begin(), parent_.end(), Index{0});
  }

  Index find(Index item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  /// Returns whether they were apart.
  bool join(Index a, Index b) {
    a = find(a);
    b = find(b);
    if (a < b) parent_[b] = a;
    if (b < a) parent_[a] = b;
    return a != b;
  }

 private:
  std::vector<Index> parent_;
};

}  // namespace shatter
