#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "fracture/fracture.h"
#include "geometry/random.h"
#include "geometry/shapes.h"
#include "support/solids.h"

namespace shatter::testing {

/// Voronoi cells the slow way, from every pair of sites, so that they owe nothing to `pattern`.
inline Regions cells_of(const std::vector<Vec3>& sites, const Box& bounds) {
  Regions regions;
  const Index count = count_of(sites);
  for (Index i = 0; i < count; ++i) {
    Region& region = regions.items.emplace_back(Region{.bounds = bounds});
    for (Index j = 0; j < count; ++j) {
      const Facet facet = 2 * (std::min(i, j) * count + std::max(i, j)) + (i < j ? 0 : 1);
      if (i != j) region.walls.push_back({bisector(sites[i], sites[j]), facet});
    }
  }
  return regions;
}

inline Regions random_cells(const Surface& surface, int count, Random random) {
  const Box bounds = bounds_of(surface.positions);
  std::vector<Vec3> sites(count);
  for (Vec3& site : sites) site = random.in_box(bounds);
  return cells_of(sites, bounds);
}

inline Fracture cut_once(Mesh mesh, Regions regions, double min_volume = 0) {
  Fracture fracture = unbroken({std::move(mesh)});
  cut_shards(fracture, std::array{ShardCut{0, std::move(regions), min_volume}}, 0);
  return fracture;
}

/// Every shard is closed, and together they have the solid's volume and surface, with a bond behind
/// all of their cut faces.
inline void expect_partition(const Fracture& fracture, double closeness = 1e-9) {
  double volume = 0;
  double outer_area = 0;
  double cut_area = 0;
  for (const Shard& shard : fracture.shards) {
    EXPECT_TRUE(is_closed(shard.piece.surface));
    EXPECT_GT(shard.mass.volume, 0);
    volume += volume_of(shard.piece.surface);
    for (std::size_t t = 0; t < shard.piece.origins.size(); ++t) {
      (shard.piece.origins[t].is_cut() ? cut_area : outer_area) +=
          length(shard.piece.surface.area_vector(t));
    }
  }
  double bond_area = 0;
  for (const Bond& bond : fracture.bonds) bond_area += bond.area;
  const Surface& whole = fracture.solid->mesh.surface;
  EXPECT_NEAR(volume / volume_of(whole), 1, closeness);
  EXPECT_NEAR(outer_area / area_of(whole), 1, closeness);
  EXPECT_NEAR(2 * bond_area, cut_area, 1e-4 * cut_area);
}

}  // namespace shatter::testing
