#include "fracture/coat.h"

#include <algorithm>

#include "base/groups.h"
#include "base/parallel.h"
#include "cut/boolean/intersect.h"
#include "cut/boolean/unite.h"
#include "cut/islands.h"
#include "cut/plane/clip.h"
#include "fracture/carve.h"
#include "fracture/fracture.h"
#include "fracture/slivers.h"
#include "geometry/disjoint_sets.h"
#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

/// Tells which points of a model's objects lie against something.
class Surroundings {
 public:
  Surroundings(std::span<const Surface> objects, double gap) : gap_(gap), indices_(objects.size()) {
    parallel_for(objects.size(), [&](std::size_t i) { indices_[i].emplace(objects[i]); });
    for (const Surface& object : objects) {
      boxes_.push_back(bounds_of(object.positions));
      lowest_ = std::min(lowest_, boxes_.back().min.y);
    }
    bvh_ = Bvh(boxes_);
  }

  [[nodiscard]] const SurfaceIndex& index_of(Index object) const { return *indices_[object]; }

  [[nodiscard]] bool covers(Index object, const Vec3& point, const Vec3& normal) const {
    const Vec3 probe = point + normal * gap_;
    bool covered = normal.y < -0.99 && probe.y < lowest_;
    bvh_.near({probe, probe}, [&](Index other) {
      covered = covered || (other != object && boxes_[other].contains(probe) &&
                            index_of(other).contains(probe));
    });
    return covered;
  }

 private:
  double gap_;
  double lowest_ = infinity;
  std::vector<std::optional<SurfaceIndex>> indices_;
  std::vector<Box> boxes_;
  Bvh bvh_;
};

/// A surface's normals, and for each position one triangle for each way that it faces there.
struct Facings {
  std::vector<Vec3> normals;
  std::vector<std::vector<Index>> around;
  DisjointSets sides;  ///< Of triangles: those that no crease divides.
};

Facings facings_of(const Surface& surface) {
  constexpr double same_way = 0.9995, no_crease = 0.94;  // Cosines.
  Facings facings{.sides = DisjointSets(surface.triangles.size())};
  facings.around.resize(surface.positions.size());
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    const Vec3 normal = facings.normals.emplace_back(normalized(surface.area_vector(t), {}));
    if (normal == Vec3{}) continue;
    for (const Index corner : surface.triangles[t]) {
      double closest = -1;
      for (const Index other : facings.around[corner]) {
        const double cosine = dot(normal, facings.normals[other]);
        if (cosine > no_crease) facings.sides.join(t, other);
        closest = std::max(closest, cosine);
      }
      if (closest < same_way) facings.around[corner].push_back(t);
    }
  }
  return facings;
}

/// Per triangle: whether it has the coat. A side has it unless most of that side is covered.
std::vector<bool> coated_triangles(Index object, Facings& facings, const Coat& coat,
                                   const Surroundings& surroundings) {
  const Surface& surface = surroundings.index_of(object).surface();
  std::vector<double> more_bare_than_covered(surface.triangles.size());
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    const std::array<Vec3, 3> corners = surface.corners(t);
    const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
    const double area = length(surface.area_vector(t));
    for (const Vec3& corner : corners) {
      const bool covered = surroundings.covers(object, (middle + corner) / 2, facings.normals[t]);
      more_bare_than_covered[facings.sides.find(t)] += covered ? -area : area;
    }
  }
  constexpr double least_cosine_to_side = 0.3;
  std::vector<bool> coated(surface.triangles.size());
  for (Index t = 0; t < coated.size(); ++t) {
    coated[t] =
        more_bare_than_covered[facings.sides.find(t)] > 0 &&
        (!coat.side || dot(facings.normals[t], normalized(*coat.side)) > least_cosine_to_side);
  }
  return coated;
}

Vec3 solve_3x3(const Mat3& matrix, const Vec3& right) {
  const auto& [a, b, c] = matrix.rows;
  return (cross(b, c) * right.x + cross(c, a) * right.y + cross(a, b) * right.z) /
         determinant(matrix);
}

/// The move that takes each face around a position `depth` inward if it is coated, and clear of the
/// solid if not. Damping keeps it short where the faces do not fix it.
Vec3 mitred_move(std::span<const Index> faces, const Facings& facings,
                 const std::vector<bool>& coated, double depth) {
  constexpr double damping = 0.02;
  constexpr double longest_mitre = 4;  // In depths.
  Mat3 matrix = diagonal_matrix({damping, damping, damping});
  Vec3 right;
  for (const Index t : faces) {
    matrix = matrix + outer_product(facings.normals[t], facings.normals[t]);
    right += facings.normals[t] * (coated[t] ? -depth : depth / 2);
  }
  Vec3 move;
  for (int round = 0; round < 6; ++round) move = solve_3x3(matrix, right + move * damping);
  return move * std::min(1.0, longest_mitre * depth / std::max(length(move), depth));
}

/// What holds the core of an object, with a facet for each triangle, from 0. It is empty if the
/// coat goes right through.
Piece core_mould(Index object, const Coat& coat, const Surroundings& surroundings) {
  const Surface& surface = surroundings.index_of(object).surface();
  Facings facings = facings_of(surface);
  const std::vector<bool> coated = coated_triangles(object, facings, coat, surroundings);
  Surface shrunk = surface;
  for (std::size_t p = 0; p < shrunk.positions.size(); ++p) {
    shrunk.positions[p] += mitred_move(facings.around[p], facings, coated, coat.depth);
  }
  Union united = unite(shrunk);
  const bool untangled = united.outcome == Union::Outcome::united;

  // Where a bar is too thin both ways, it turns inside out twice, and seems to have a core. That
  // lies too near the coated faces.
  const auto is_too_shallow = [&](const Piece& island) {
    double balance = 0;
    for (Index t = 0; t < island.origins.size(); ++t) {
      if (!coated[island.origins[t].source()]) continue;
      const auto [a, b, c] = island.surface.corners(t);
      const auto near = surroundings.index_of(object).nearest((a + b + c) / 3, 0.75 * coat.depth);
      const bool turned =
          dot(island.surface.area_vector(t), facings.normals[island.origins[t].source()]) < 0;
      const double area = length(island.surface.area_vector(t));
      balance += turned || (near && coated[near->triangle]) ? area : -area;
    }
    return balance > 0 || !(volume_of(island.surface) > 0);
  };
  Piece mould;
  for (const Piece& island :
       split_islands(untangled ? std::move(united.piece) : as_piece(std::move(shrunk)))) {
    if (!is_too_shallow(island)) append(mould, island);
  }
  for (Index t = 0; t < mould.origins.size(); ++t) mould.origins[t] = Origin::from_facet(2 * t);
  return mould;
}

std::vector<Shard> islands_within(const Shard& shard, const Piece& cutter) {
  std::vector<Shard> islands;
  for (Piece& island : split_islands(intersect(shard.piece, cutter))) {
    islands.push_back(shard_of(shard, std::move(island)));
  }
  merge_slivers(islands, 0, bounds_of(shard.piece.surface.positions).size());
  return islands;
}

struct Layers {
  std::vector<Shard> core, coat;
};

Layers split_layers(const Shard& shard, const Piece& mould) {
  if (mould.origins.empty()) return {.coat = {shard}};
  Box space = bounds_of(shard.piece.surface.positions);
  space.add(bounds_of(mould.surface.positions));
  return {islands_within(shard, mould), islands_within(shard, space_outside(mould, space))};
}

}  // namespace

void add_coats(Fracture& fracture, std::span<const Coat> coats, std::span<const Surface> objects,
               double gap) {
  std::vector<const Coat*> coat_of(objects.size());
  for (const Shard& shard : fracture.shards) {
    const auto coat = std::ranges::find(coats, shard.part, &Coat::under);
    if (coat != coats.end()) coat_of[shard.object] = &*coat;
  }
  const Surroundings surroundings(objects, gap);
  std::vector<Piece> moulds(objects.size());
  parallel_for(objects.size(), [&](std::size_t i) {
    if (coat_of[i] != nullptr)
      moulds[i] = core_mould(static_cast<Index>(i), *coat_of[i], surroundings);
  });
  fracture.facet_runs.push_back({.first = fracture.facet_count, .smooth = true});
  for (Piece& mould : moulds) {
    for (Origin& origin : mould.origins) {
      origin = Origin::from_facet(fracture.facet_count + origin.facet());
    }
    fracture.facet_count += 2 * count_of(mould.origins);
  }

  std::vector<Layers> layers(fracture.shards.size());
  parallel_for(layers.size(), [&](std::size_t i) {
    const Shard& shard = fracture.shards[i];
    layers[i] = coat_of[shard.object] != nullptr ? split_layers(shard, moulds[shard.object])
                                                 : Layers{.core = {shard}};
  });
  fracture.shards.clear();
  for (Layers& own : layers) std::ranges::move(own.core, std::back_inserter(fracture.shards));
  std::vector<Index> coat_object(objects.size(), no_index);
  for (Layers& own : layers) {
    for (Shard& flake : own.coat) {
      Index& object = coat_object[flake.object];
      if (object == no_index) {
        object = count_of(fracture.objects);
        fracture.objects.push_back(fracture.objects[flake.object]);
      }
      flake.part = coat_of[flake.object]->part;
      flake.object = object;
      fracture.shards.push_back(std::move(flake));
    }
  }
}

}  // namespace shatter
