#pragma once

#include <algorithm>
#include <vector>

#include "geometry/box.h"
#include "geometry/piece.h"
#include "geometry/plane.h"

namespace shatter {

/// A plane that bounds a convex cell, which lies below it.
struct Wall {
  Plane plane;
  Facet facet = 0;
};

/// A part of space whose share of a solid becomes a shard, or one for each island.
struct Region {
  /// The convex cell; cut in this order, so put the walls that remove most first. It may be open
  /// where the solid does not reach. With a cutter too, these only give the collision shape.
  std::vector<Wall> walls;

  /// If not empty, the region is what this closed surface encloses. Every origin is a facet.
  Piece cutter;

  /// Holds all of the region that the solid can reach.
  Box bounds;

  /// Regions with the same group are joined after cutting. The part of a partial fracture that
  /// stays whole is one such group.
  Index group = no_index;
};

/// Regions that cover a solid without overlapping. Facets count from 0. Two regions that touch use
/// the two sides of one facet there, and any number of regions may share a facet.
struct Regions {
  std::vector<Region> items;

  /// Whether neighbouring facets of a cutter approximate one curved or rough surface, and so are
  /// shaded smoothly.
  bool smooth = false;
};

/// The first facet of the first pair past all that `regions` use.
[[nodiscard]] inline Facet facets_used(const Regions& regions) {
  Facet next = 0;
  const auto pass = [&](Facet facet) { next = std::max(next, (facet | 1U) + 1); };
  for (const Region& region : regions.items) {
    for (const Wall& wall : region.walls) pass(wall.facet);
    for (const Origin origin : region.cutter.origins) pass(origin.facet());
  }
  return next;
}

}  // namespace shatter
