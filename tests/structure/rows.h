#pragma once

#include <numeric>

#include "structure/bond_graph.h"

namespace shatter::testing {

inline constexpr double side = 0.2;

/// Cubes in a row along x, each bonded to the next.
inline Fracture row_of(Index count, const Substance& substance = {}) {
  Fracture row{.parts = {Part{.substance = substance}}};
  for (Index i = 0; i < count; ++i) {
    row.shards.push_back({.mass = {.volume = side * side * side, .centre = {i * side, 0, 0}}});
    if (i > 0) row.bonds.push_back({{i - 1, i}, side * side, {(i - 0.5) * side, 0, 0}, {1, 0, 0}});
  }
  return row;
}

inline BondGraph graph_of(const Fracture& row, const std::vector<Index>& anchors = {}) {
  std::vector<char> anchored(row.shards.size());
  for (const Index shard : anchors) anchored[shard] = 1;
  return {row, {.enabled = true}, anchored, Random(1)};
}

inline std::vector<Index> all_of(const Fracture& row) {
  std::vector<Index> shards(row.shards.size());
  std::iota(shards.begin(), shards.end(), Index{0});
  return shards;
}

}  // namespace shatter::testing
