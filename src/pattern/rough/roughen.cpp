// Faces are cut along the tetrahedra of one lattice, and then moved by a map that is linear in each
// tetrahedron. Neighbours therefore match without sharing any mesh, even across the T-junctions of
// brickwork, and no wedge is too thin for its two sides to stay apart.

#include "pattern/rough/roughen.h"

#include <algorithm>
#include <optional>

#include "base/fail.h"
#include "base/parallel.h"
#include "geometry/polygon/triangulate.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/layout.h"
#include "pattern/rough/lattice_slicer.h"
#include "pattern/rough/noise_plan.h"

namespace shatter {
namespace {

/// Far from the streams that patterns use, so that both can be given the same generator.
constexpr std::uint64_t lattice_stream = 1000;
constexpr std::uint64_t noise_stream = 1001;

/// A tetrahedron, and the plane that passes through it. Both sides have the same key.
using TileKey = std::pair<Lattice::Key, std::uint64_t>;

TileKey key_of(const TiledPolyhedron::Tile& tile, const Polyhedron& shape) {
  const Polyhedron::Face& face = shape.faces[tile.face];
  return {tile.tetrahedron, std::uint64_t{face.facet / 2} << 6 | face.beyond};
}

/// Where nothing moves, one side of a facet may have been sliced and the other not. They must still
/// get the same key.
void forget_still_tetrahedra(TiledPolyhedron& tiled, const Lattice& lattice,
                             const NoiseField& field) {
  const auto is_still = [&](Lattice::Key node) {
    return field.strength_at(lattice.to_space(Lattice::coordinates_of(node))) == 0;
  };
  for (TiledPolyhedron::Tile& tile : tiled.tiles) {
    if (tile.tetrahedron != TiledPolyhedron::unsliced &&
        std::ranges::all_of(Lattice::nodes_of(tile.tetrahedron), is_still)) {
      tile.tetrahedron = TiledPolyhedron::unsliced;
    }
  }
}

/// Each key becomes one pair of facets.
struct TileKeys {
  std::vector<TileKey> sorted;
  std::vector<Lattice::Key> tetrahedra;
  std::vector<Index> tetrahedron_of;  ///< Per key.
};

TileKeys list_tile_keys(const std::vector<Polyhedron>& shapes,
                        const std::vector<TiledPolyhedron>& tiled) {
  std::array<std::vector<TileKey>, 2> sides;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    for (const TiledPolyhedron::Tile& tile : tiled[i].tiles) {
      sides[shapes[i].faces[tile.face].facet % 2].push_back(key_of(tile, shapes[i]));
    }
  }
  parallel_for(2, [&](std::size_t side) { std::ranges::sort(sides[side]); });
  TileKeys keys;
  std::ranges::set_union(sides[0], sides[1], std::back_inserter(keys.sorted));
  keys.sorted.erase(std::unique(keys.sorted.begin(), keys.sorted.end()), keys.sorted.end());
  for (const TileKey& key : keys.sorted) {
    if (key.first == TiledPolyhedron::unsliced) break;
    if (keys.tetrahedra.empty() || keys.tetrahedra.back() != key.first) {
      keys.tetrahedra.push_back(key.first);
    }
    keys.tetrahedron_of.push_back(count_of(keys.tetrahedra) - 1);
  }
  return keys;
}

/// An unsliced tile is either beyond the noise or too far from the solid to matter.
Piece warped_cutter(const Polyhedron& shape, const TiledPolyhedron& tiled, const TileKeys& keys,
                    const Lattice& lattice, const LatticeWarp& warp) {
  Piece cutter;
  Surface& surface = cutter.surface;
  for (const Vec3& point : tiled.coordinates) surface.positions.push_back(lattice.to_space(point));
  std::vector<std::optional<Vec3>> moves(surface.positions.size());
  for (const TiledPolyhedron::Tile& tile : tiled.tiles) {
    const std::span<const Index> corners = tiled.corners_of(tile);
    const auto key = static_cast<Index>(std::ranges::lower_bound(keys.sorted, key_of(tile, shape)) -
                                        keys.sorted.begin());
    if (tile.tetrahedron == TiledPolyhedron::unsliced) {
      triangulate_loop(surface.positions, corners, surface.triangles);
    } else {
      for (std::size_t k = 0; k < corners.size(); ++k) {
        if (k >= 2) surface.triangles.push_back({corners[0], corners[k - 1], corners[k]});
        if (moves[corners[k]]) continue;
        moves[corners[k]] =
            warp.displacement(keys.tetrahedron_of[key], tiled.coordinates[corners[k]]);
      }
    }
    cutter.origins.resize(surface.triangles.size(),
                          Origin::from_facet(2 * key + shape.faces[tile.face].facet % 2));
  }
  for (std::size_t i = 0; i < moves.size(); ++i) surface.positions[i] += moves[i].value_or(Vec3{});
  return cutter;
}

/// The box from whose sides the cells are lengthened. A wall along one of its edges would leave the
/// corner beyond to neither cell, so each side has its own gap, in no simple ratio to another.
Box frame_around(const Box& bounds) {
  const double gap = bounds.size() * 1e-4;
  return {bounds.min - Vec3{1.13, 3.71, 6.29} * gap, bounds.max + Vec3{7.87, 2.57, 4.93} * gap};
}

/// The cells that break loose. The cuts within the rest are undone, and so need no noise.
std::vector<Polyhedron> loose_cells(const Regions& regions, const Box& frame) {
  std::vector<Polyhedron> cells(regions.items.size());
  parallel_for(cells.size(), [&](std::size_t i) {
    if (regions.items[i].group == rest_group) return;
    cells[i] = extended_polyhedron(regions.items[i], frame, 0);
  });
  std::erase_if(cells, [](const Polyhedron& cell) { return cell.faces.empty(); });
  return cells;
}

}  // namespace

Regions roughen(Regions flat, const NoiseOptions& options, const PatternTarget& target,
                Random random, Warnings& warnings, double budget_share) {
  if (const std::string fault = noise_fault(options); !fault.empty()) {
    fail(ErrorKind::request, "{}", fault);
  }
  if (flat.items.size() < 2 || options.amplitude == 0.0) return flat;
  const Box bounds = bounds_of(target.surface.positions);
  const Box frame = frame_around(bounds);
  const std::vector<Polyhedron> loose = loose_cells(flat, frame);
  if (loose.empty()) return flat;

  const SurfaceIndex solid(target.surface);
  const NoisePlan plan = plan_noise(options, std::max(1.0, options.max_triangles * budget_share),
                                    loose, target.shell ? nullptr : &solid, warnings);
  const NoiseField& field = plan.field;
  Random placing = random.fork(lattice_stream);
  const Vec3 origin = field.window.centre() + placing.in_unit_ball() * plan.spacing;
  const Vec3 axis = placing.direction();
  const Lattice lattice(origin, rotation_about(axis, placing.uniform(0.5, 1)), plan.spacing);

  const double reach = 1.01 * field.amplitude + bounds.size() * 1e-5;
  const Box moving = field.window.padded(field.fade_width() + plan.spacing);
  const auto need_in = [&](const Vec3& centre, double radius) {
    const Box ball = Box{centre, centre}.padded(radius);
    if (!ball.overlaps(moving)) return Need::none;
    if (solid.nearest(centre, radius + reach)) return Need::some;
    if (target.shell || !solid.contains(centre)) return Need::none;
    return moving.contains(ball.min) && moving.contains(ball.max) ? Need::all : Need::some;
  };
  std::vector<Polyhedron> shapes(flat.items.size());
  std::vector<TiledPolyhedron> tiled(shapes.size());
  parallel_for(shapes.size(), [&](std::size_t i) {
    shapes[i] = extended_polyhedron(flat.items[i], frame, reach);
    tiled[i] = slice_by_lattice(shapes[i], lattice, need_in);
    forget_still_tetrahedra(tiled[i], lattice, field);
  });

  TileKeys keys = list_tile_keys(shapes, tiled);
  const LatticeWarp warp(lattice, field, std::move(keys.tetrahedra), random.fork(noise_stream));
  parallel_for(shapes.size(), [&](std::size_t i) {
    Region& region = flat.items[i];
    region.cutter = warped_cutter(shapes[i], tiled[i], keys, lattice, warp);
    region.bounds.add(bounds_of(region.cutter.surface.positions));
    tiled[i] = {};
  });
  std::erase_if(flat.items, [](const Region& region) { return region.cutter.origins.empty(); });
  flat.smooth = true;
  return flat;
}

}  // namespace shatter
