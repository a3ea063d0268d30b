#include "fracture/chips.h"

#include <algorithm>

#include "base/parallel.h"
#include "cut/islands.h"
#include "cut/partition.h"
#include "fracture/carve.h"
#include "fracture/fracture.h"
#include "fracture/slivers.h"
#include "geometry/edges.h"

namespace shatter {
namespace {

/// A sharp, convex edge of a shard.
struct Ridge {
  Vec3 from, to;
  Vec3 outward;       ///< Of unit length, halfway between its faces.
  double weight = 0;  ///< Of this and all before it.
};

/// How likely an edge is to chip, for its length, by how many of its two faces are cut. Those where
/// a crack meets the surface are the ones that are seen.
constexpr std::array<double, 3> wear_by_cut_faces{0.05, 1, 0.2};

std::vector<Ridge> ridges_of(const Shard& shard, Facet carved_facets) {
  constexpr double bluntest = 0.82;  // The cosine between the normals of its faces.
  const Surface& surface = shard.piece.surface;
  const Edges edges(surface);
  const auto is_crack = [&](Index side) {
    const Origin origin = shard.piece.origins[side / 3];
    return origin.is_cut() && origin.facet() >= carved_facets;
  };
  std::vector<Ridge> ridges;
  double weight = 0;
  for (Index side = 0; side < 3 * surface.triangles.size(); ++side) {
    const Index twin = edges.twin(side);
    if (twin == no_index || twin < side) continue;
    const Vec3 own = normalized(surface.area_vector(side / 3), {});
    const Vec3 other = normalized(surface.area_vector(twin / 3), {});
    const Vec3 from = surface.positions[tail_of(surface, side)];
    const Vec3 to = surface.positions[head_of(surface, side)];
    if (dot(own, other) > bluntest || dot(cross(own, other), to - from) <= 0) continue;
    weight += distance(from, to) * wear_by_cut_faces[int{is_crack(side)} + int{is_crack(twin)}];
    ridges.push_back({from, to, normalized(own + other, own), weight});
  }
  return ridges;
}

/// A tool's corners, along a ridge, out of it and across it, and its triangles.
struct ToolShape {
  std::span<const Vec3> corners;
  std::span<const Triangle> triangles;
};

/// An octahedron, which leaves a hollow scar.
constexpr std::array<Vec3, 6> scoop_corners{
    {{1, 0, 0}, {-1, 0, 0}, {0, 0.55, 0}, {0, -0.55, 0}, {0, 0, 0.9}, {0, 0, -0.9}}};
constexpr std::array<Triangle, 8> scoop_triangles{
    {{0, 2, 4}, {1, 4, 2}, {0, 4, 3}, {1, 3, 4}, {0, 5, 2}, {1, 2, 5}, {0, 3, 5}, {1, 5, 3}}};

/// A tetrahedron, which leaves a plain nick for half the triangles.
constexpr std::array<Vec3, 4> nick_corners{
    {{0.97, 0.22, 0}, {-0.97, 0.22, 0}, {0, -0.5, 0.86}, {0, -0.5, -0.86}}};
constexpr std::array<Triangle, 4> nick_triangles{{{0, 1, 2}, {1, 0, 3}, {0, 2, 3}, {1, 3, 2}}};

/// Within `ball`, and with facets from `first_facet` on.
Piece chip_tool(const ToolShape& shape, const Sphere& ball, const Ridge& ridge, Facet first_facet,
                Random& random) {
  const Vec3 along = normalized(ridge.to - ridge.from);
  // Turned toward one face, so that the scar is wide there and shallow on the other.
  const Vec3 out = rotate(rotation_about(along, random.uniform(-0.5, 0.5)), ridge.outward);
  const Mat3 frame = transposed({{along, out, cross(along, out)}});
  Piece tool{{{}, {shape.triangles.begin(), shape.triangles.end()}}};
  for (const Vec3& corner : shape.corners) {
    const Vec3 tip = corner * random.uniform(0.7, 0.88);
    tool.surface.positions.push_back(ball.at +
                                     frame * (tip + random.in_unit_ball() * 0.12) * ball.radius);
  }
  for (Index t = 0; t < shape.triangles.size(); ++t) {
    tool.origins.push_back(Origin::from_facet(first_facet + 2 * t));
  }
  return tool;
}

constexpr Facet facets_per_chip = 16;

/// The volume that a tool of radius 1 takes from a square edge, on average over the sizes.
constexpr double volume_per_radius_cubed = 0.14;

/// Tools that do not meet, each smaller than the last try where the edges are crowded.
std::vector<Region> place_tools(const Shard& shard, const std::vector<Ridge>& ridges, int count,
                                double typical_radius, Random random) {
  constexpr int most_tries = 24;
  const double largest = 0.14 * std::sqrt(area_of(shard.piece.surface));
  double edge_length = 0;
  for (const Ridge& ridge : ridges) edge_length += distance(ridge.from, ridge.to);
  constexpr double most_crowded = 0.17;  // A radius, in lengths of edge for each chip.
  typical_radius = std::min(typical_radius, most_crowded * edge_length / count);
  const int scooped = 2 + count / 10;
  std::vector<Sphere> taken;
  std::vector<Region> tools;
  for (int i = 0; i < count; ++i) {
    // The largest come first, and their sizes fall by a power law.
    const double rank = (i + random.uniform()) / count;
    double radius = std::min(largest, typical_radius * std::pow(0.04 + rank, -0.45) * 0.76);
    for (int tries = 0; tries < most_tries; ++tries) {
      const Ridge& ridge =
          tries >= most_tries / 3
              ? ridges[random.below(ridges.size())]
              : *std::ranges::lower_bound(ridges, random.uniform() * ridges.back().weight, {},
                                          &Ridge::weight);
      // Corners chip more readily than edges do.
      const double place = std::clamp(random.uniform(-0.15, 1.15), 0.02, 0.98);
      const Vec3 centre = lerp(ridge.from, ridge.to, place);
      const auto meets = [&](const Sphere& other) {
        return distance(other.at, centre) < other.radius + radius;
      };
      if (std::ranges::any_of(taken, meets)) {
        radius *= 0.96;
        continue;
      }
      taken.push_back({centre, radius});
      const ToolShape shape = i < scooped ? ToolShape{scoop_corners, scoop_triangles}
                                          : ToolShape{nick_corners, nick_triangles};
      Piece tool = chip_tool(shape, taken.back(), ridge, facets_per_chip * count_of(tools), random);
      const Box bounds = bounds_of(tool.surface.positions);
      tools.push_back({.cutter = std::move(tool), .bounds = bounds});
      break;
    }
  }
  return tools;
}

/// What is left of the shard, and then its chips.
std::vector<Shard> chipped(const Shard& shard, std::vector<Region> tools, Facet first_facet,
                           double model_size) {
  Piece all;
  Box space = bounds_of(shard.piece.surface.positions);
  for (const Region& tool : tools) {
    append(all, tool.cutter);
    space.add(tool.bounds);
  }
  tools.push_back({.cutter = space_outside(std::move(all), space), .bounds = space});
  std::rotate(tools.begin(), tools.end() - 1, tools.end());
  std::vector<Shard> pieces;
  for (Piece& piece : partition(shard.piece, tools, first_facet)) {
    for (Piece& island : split_islands(std::move(piece))) {
      pieces.push_back(shard_of(shard, std::move(island)));
    }
  }
  merge_slivers(pieces, 0, model_size);
  if (pieces.size() < 2) return {};
  const auto volume = [](const Shard& piece) { return piece.mass.volume; };
  std::swap(pieces.front(), *std::ranges::max_element(pieces, {}, volume));
  bool is_one_host = true;
  for (Shard& piece : pieces) {
    piece.chunk = shard.chunk;
    piece.level = shard.level;
    if (&piece == &pieces.front()) continue;
    // A notch can part a thin shard in two.
    piece.chip = piece.mass.volume < 0.15 * shard.mass.volume;
    is_one_host = is_one_host && piece.chip;
  }
  if (is_one_host) pieces.front().flat = shard.collision_surface();
  return pieces;
}

/// The share of the volume that chips hold unless their size is given.
double usual_chip_share(int count) { return std::min(0.015 * std::cbrt(count / 200.0), 0.05); }

}  // namespace

bool can_chip(const Part& part) { return !part.fixed && part.substance.ductility == 0; }

std::size_t cut_chips(Fracture& fracture, const ChipOptions& options, const Random& random) {
  std::vector<Shard>& shards = fracture.shards;
  std::vector<std::vector<Ridge>> ridges(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    if (!shards[i].chip && can_chip(fracture.parts[shards[i].part]))
      ridges[i] = ridges_of(shards[i], fracture.carved_facets);
  });
  // Grit is not chipped again, so a small shard counts for less than its edges would.
  std::vector<double> weights(shards.size());
  double volume = 0, total_weight = 0;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    if (ridges[i].empty()) continue;
    volume += shards[i].mass.volume;
    total_weight += weights[i] = ridges[i].back().weight * std::cbrt(shards[i].mass.volume);
  }
  if (!(total_weight > 0)) return 0;
  const double radius = options.size ? *options.size / 1.5
                                     : std::cbrt(usual_chip_share(options.count) * volume /
                                                 options.count / volume_per_radius_cubed);

  std::vector<int> counts(shards.size());
  std::vector<Facet> first_facets(shards.size());
  fracture.facet_runs.push_back({.first = fracture.facet_count});
  double due = 0.5;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    due += options.count * weights[i] / total_weight;
    due -= counts[i] = static_cast<int>(due);
    first_facets[i] = fracture.facet_count;
    fracture.facet_count += facets_per_chip * counts[i];
  }
  const double size = bounds_of(fracture.solid->mesh.surface.positions).size();
  std::vector<std::vector<Shard>> pieces(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    if (counts[i] == 0) return;
    pieces[i] =
        chipped(shards[i], place_tools(shards[i], ridges[i], counts[i], radius, random.fork(i)),
                first_facets[i], size);
  });

  std::vector<Shard> result;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    if (pieces[i].empty()) result.push_back(std::move(shards[i]));
    std::ranges::move(pieces[i], std::back_inserter(result));
  }
  shards = std::move(result);
  return std::ranges::count(shards, true, &Shard::chip);
}

}  // namespace shatter
