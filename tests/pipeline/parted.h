#pragma once

#include <gmock/gmock.h>

#include "geometry/shapes.h"
#include "pipeline/break_parts.h"
#include "support/solids.h"

namespace shatter::testing {

/// Builds a model of parts in memory. Each object is a part of its own, named as it is.
struct PartedScene {
  PartedModel model;
  CutContext context;
  Warnings warnings;

  PartSettings& add(const std::string& name, Surface surface,
                    std::vector<FractureLevel> levels = {}) {
    const Index number = count_of(context.parts);
    Mesh mesh{std::move(surface)};
    mesh.object_of.assign(mesh.surface.triangles.size(), number);
    model.solids.push_back({std::move(mesh)});
    model.part_of.push_back(number);
    model.solids.front().mesh.objects.resize(number);
    model.solids.front().mesh.objects.push_back(name);
    return context.parts.emplace_back(PartSettings{
        .key = "part." + std::to_string(number), .name = name, .levels = std::move(levels)});
  }

  PartSettings& add(const std::string& name, const Box& box,
                    std::vector<FractureLevel> levels = {}) {
    return add(name, box_surface(box), std::move(levels));
  }

  /// Once all objects have been added. Returns the index of the coat's part.
  Index coat(Index part, double depth, std::optional<Vec3> side = {},
             std::vector<FractureLevel> levels = {}) {
    context.coats.push_back({part, count_of(context.parts), depth, side});
    context.parts.push_back({.key = "coat", .levels = std::move(levels)});
    return context.coats.back().part;
  }

  Fracture broken() {
    warnings.clear();
    Fracture fracture = break_parts(model, {}, context, warnings);
    for (const Shard& shard : fracture.shards) EXPECT_TRUE(is_closed(shard.piece.surface));
    return fracture;
  }
};

inline std::vector<FractureLevel> cells(int count, Pattern pattern = Pattern::voronoi) {
  return {{.pattern = {.pattern = pattern, .shards = count}}};
}

inline double volume_in(const Fracture& fracture, Index part) {
  double volume = 0;
  for (const Shard& shard : fracture.shards) {
    if (shard.part == part) volume += volume_of(shard.piece.surface);
  }
  return volume;
}

inline std::vector<Bond> bonds_between(const Fracture& fracture, Index a, Index b) {
  std::vector<Bond> bonds;
  for (const Bond& bond : fracture.bonds) {
    const Index first = fracture.shards[bond.shards[0]].part;
    const Index second = fracture.shards[bond.shards[1]].part;
    if (std::minmax(first, second) == std::minmax(a, b)) bonds.push_back(bond);
  }
  return bonds;
}

inline double area_between(const Fracture& fracture, Index a, Index b) {
  double area = 0;
  for (const Bond& bond : bonds_between(fracture, a, b)) area += bond.area;
  return area;
}

}  // namespace shatter::testing
