#include "fracture/fracture.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "cut/islands.h"
#include "cut/join.h"
#include "cut/partition.h"
#include "cut/plane/clip.h"
#include "fracture/bonds.h"
#include "fracture/slivers.h"
#include "geometry/prefetch.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

/// One piece per region, with all of a group in the place of its first region.
std::vector<Piece> grouped_pieces(const Piece& whole, const std::vector<Region>& regions,
                                  Facet first_facet, bool closed) {
  std::vector<Piece> pieces = partition(whole, regions, first_facet, closed);
  std::map<Index, std::vector<Index>> by_group;
  for (Index i = 0; i < regions.size(); ++i) {
    if (regions[i].group != no_index) by_group[regions[i].group].push_back(i);
  }
  std::vector<std::vector<Index>> groups;
  for (auto& [group, members] : by_group) {
    if (members.size() > 1) groups.push_back(std::move(members));
  }
  parallel_for(groups.size(), [&](std::size_t g) {
    std::vector<const Piece*> members;
    for (const Index i : groups[g]) members.push_back(&pieces[i]);
    Piece joined = join_pieces(members, closed);
    for (const Index i : groups[g]) pieces[i] = {};
    pieces[groups[g][0]] = std::move(joined);
  });
  return pieces;
}

/// The same cut with no noise, region by region; nothing if it would be no different.
std::vector<Piece> flat_pieces(const Shard& parent, const Regions& regions) {
  const auto is_rough = [](const Region& region) {
    return !region.walls.empty() && !region.cutter.origins.empty();
  };
  if (parent.flat.triangles.empty() && std::ranges::none_of(regions.items, is_rough)) return {};
  std::vector<Region> flat;
  for (const Region& region : regions.items) {
    flat.push_back(
        {region.walls, is_rough(region) ? Piece{} : region.cutter, region.bounds, region.group});
  }
  // The regions were fitted to the rough shard, and its flat twin may reach where they do not.
  const Box reach = bounds_of(parent.piece.surface.positions);
  return grouped_pieces(as_piece(clip(parent.collision_surface(), reach)), flat, 0, true);
}

/// Gives each island of `flat` to the nearest shard. Noise can join or part islands, so a shard
/// whose share is then unlike it keeps colliding as it is.
void share_flat(Piece flat, std::vector<Shard>& shards) {
  if (shards.empty()) return;
  for (const Piece& island : split_islands(std::move(flat))) {
    const MassProperties mass = mass_properties(island.surface);
    const auto unlikeness = [&](const Shard& shard) {
      return distance(shard.mass.centre, mass.centre) +
             std::max(0.0, std::cbrt(mass.volume) - std::cbrt(shard.mass.volume));
    };
    append(std::ranges::min_element(shards, {}, unlikeness)->flat, island.surface);
  }
  for (Shard& shard : shards) {
    const double ratio = volume_of(shard.flat) / shard.mass.volume;
    if (!(ratio > 0.5 && ratio < 2)) shard.flat = {};
  }
}

std::vector<Shard> children_of(const Shard& parent, const Regions& regions, Facet first_facet,
                               double shell_thickness) {
  const bool closed = shell_thickness == 0;
  std::vector<Piece> pieces = grouped_pieces(parent.piece, regions.items, first_facet, closed);
  std::vector<Piece> flats = flat_pieces(parent, regions);
  constexpr std::size_t block = 16;
  std::vector<std::vector<Shard>> blocks(pieces.size() / block + 1);
  parallel_blocks(pieces.size(), block, [&](std::size_t begin, std::size_t end) {
    std::vector<Shard> islands;
    blocks[begin / block].reserve(end - begin);
    for (std::size_t i = begin; i < end; ++i) {
      if (i + 1 < end) prefetch(pieces[i + 1]);
      islands.clear();
      for (Piece& island : split_islands(std::move(pieces[i]), closed)) {
        islands.push_back(shard_of(parent, std::move(island), shell_thickness));
      }
      if (!flats.empty()) share_flat(std::move(flats[i]), islands);
      std::ranges::move(islands, std::back_inserter(blocks[begin / block]));
    }
  });
  std::vector<Shard> children;
  children.reserve(pieces.size() + pieces.size() / 4);
  for (std::vector<Shard>& some : blocks) std::ranges::move(some, std::back_inserter(children));
  return children;
}

}  // namespace

Shard shard_of(const Shard& like, Piece piece, double shell_thickness) {
  const MassProperties mass = shell_thickness > 0
                                  ? shell_mass_properties(piece.surface, shell_thickness)
                                  : mass_properties(piece.surface);
  return {.piece = std::move(piece),
          .mass = mass,
          .part = like.part,
          .object = like.object,
          .chip = like.chip,
          .grain = like.grain};
}

Fracture unbroken(Solid solid) {
  Fracture fracture;
  fracture.shards.push_back(shard_of({}, as_piece(solid.mesh.surface), solid.shell_thickness));
  fracture.shards[0].crack_of.assign(solid.mesh.surface.triangles.size(), no_index);
  const std::vector<Index>& objects = solid.mesh.object_of;
  if (std::ranges::adjacent_find(objects, std::not_equal_to()) == objects.end()) {
    fracture.objects = {solid.mesh.objects[solid.mesh.object(0)]};
  }
  fracture.solid = std::make_shared<const Solid>(std::move(solid));
  return fracture;
}

std::vector<Index> cut_shards(Fracture& fracture, std::span<const ShardCut> cuts, int level) {
  std::vector<Index> parents = replace_shards(fracture, cuts, level);
  find_bonds(fracture);
  return parents;
}

std::vector<Index> replace_shards(Fracture& fracture, std::span<const ShardCut> cuts, int level) {
  const std::size_t first_run = fracture.facet_runs.size();
  for (const ShardCut& cut : cuts) {
    fracture.facet_runs.push_back({fracture.facet_count, level, cut.regions.smooth});
    fracture.facet_count += facets_used(cut.regions);
  }
  const double shell_thickness = fracture.solid->shell_thickness;
  const double size = bounds_of(fracture.solid->mesh.surface.positions).size();
  std::vector<std::vector<Shard>> children(fracture.shards.size());
  parallel_for(cuts.size(), [&](std::size_t i) {
    std::vector<Shard>& own = children[cuts[i].shard];
    own = children_of(fracture.shards[cuts[i].shard], cuts[i].regions,
                      fracture.facet_runs[first_run + i].first, shell_thickness);
    if (shell_thickness == 0) merge_slivers(own, cuts[i].min_volume, size);
    std::erase_if(own, [](const Shard& shard) { return shard.mass.volume <= 0; });
  });

  std::vector<Index> parents;
  for (Index i = 0; i < children.size(); ++i) {
    parents.insert(parents.end(), std::max<std::size_t>(children[i].size(), 1), i);
  }
  if (parents.size() > limits::max_shards) {
    fail(ErrorKind::request, "the fracture makes {} shards, and the limit is {}; ask for fewer",
         parents.size(), limits::max_shards);
  }
  std::vector<Shard> shards;
  if (children.size() > 1) shards.reserve(parents.size());
  for (Index i = 0; i < children.size(); ++i) {
    Shard& parent = fracture.shards[i];
    if (children[i].size() < 2) {
      shards.push_back(std::move(parent));
      continue;
    }
    Index chunk = parent.chunk;
    if (level > parent.level) {
      chunk = count_of(fracture.chunks);
      fracture.chunks.push_back({parent.chunk, parent.level});
    }
    for (Shard& child : children[i]) {
      child.chunk = chunk;
      child.level = level;
    }
    if (children.size() == 1) {
      shards = std::move(children[i]);
    } else {
      std::ranges::move(children[i], std::back_inserter(shards));
    }
  }
  fracture.shards = std::move(shards);
  return parents;
}

}  // namespace shatter
