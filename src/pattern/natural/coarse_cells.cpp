#include "pattern/natural/coarse_cells.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/measure.h"
#include "pattern/cells/partial.h"
#include "pattern/cells/sites.h"
#include "pattern/cells/solid_sampler.h"
#include "pattern/natural/necks.h"

namespace shatter {
namespace {

/// With this many cells for each fragment, the largest fragments are of five or six.
constexpr double cells_per_fragment = 0.45;

/// Enough that the smallest fragments have a few each.
constexpr std::size_t samples_per_fragment = 36;

/// How many times wider the cells far from a hit are than those at it.
constexpr double hit_falloff = 4;

std::vector<Vec3> coarse_sites(const Layout& layout, int fragments, const Random& random) {
  Layout coarse = layout;
  coarse.shards =
      std::max(static_cast<int>(cells_per_fragment * fragments), std::min(2 * fragments, 14));
  const PatternOptions options{.pattern = layout.at ? Pattern::impact : Pattern::voronoi,
                               .falloff = hit_falloff};
  return choose_sites(options, coarse, {}, random);
}

/// Puts a site on each side of each neck, first in the list, and clears away those that would take
/// a share of its section. Returns how many it put.
Index add_neck_sites(const Layout& layout, int fragments, std::vector<Vec3>& sites) {
  constexpr std::size_t fragments_per_neck = 6, most_necks = 24;
  if (layout.shell) return 0;
  std::vector<Vec3> pairs;
  const std::size_t most = std::clamp<std::size_t>(fragments / fragments_per_neck, 1, most_necks);
  for (const Neck& neck : find_necks(layout.surface, most)) {
    if (layout.zone != nullptr && !ZoneTest(*layout.zone).contains(neck.at)) continue;
    std::erase_if(sites,
                  [&](const Vec3& site) { return distance(site, neck.at) < 2.2 * neck.radius; });
    for (const double side : {-0.4, 0.4})
      pairs.push_back(neck.at + neck.axis * (side * neck.radius));
  }
  sites.insert(sites.begin(), pairs.begin(), pairs.end());
  return count_of(pairs);
}

std::vector<Vec3> even_samples(const Layout& layout, int fragments, double flatness,
                               Random random) {
  Window window{layout.window(), {}};
  if (layout.zone != nullptr) {
    window.accept = [test = ZoneTest(*layout.zone)](const Vec3& point) {
      return test.contains(point);
    };
  }
  // Points in a thin shell are slow to find, and those on it serve as well.
  const Vec3 extent = layout.bounds.extent();
  const bool is_thin =
      flatness > 0.3 && volume_of(layout.surface) < 0.25 * extent.x * extent.y * extent.z;
  const double wanted = (1 + flatness / 2) * static_cast<double>(samples_per_fragment * fragments);
  const auto count = static_cast<std::size_t>(std::clamp(wanted, 600.0, 4e6));
  return SolidSampler(layout.surface, layout.shell || is_thin).in_volume(count, window, random);
}

/// Per facet: the cell that has it.
std::vector<Index> cells_by_facet(const std::vector<Region>& regions) {
  std::vector<Index> cell_of;
  for (Index cell = 0; cell < regions.size(); ++cell) {
    for (const Wall& wall : regions[cell].walls) {
      if (cell_of.size() <= (wall.facet | 1U)) cell_of.resize((wall.facet | 1U) + 1, no_index);
      cell_of[wall.facet] = cell;
    }
  }
  return cell_of;
}

/// Steps across walls from `cell` to the one that holds `point`. Each step is to a nearer site.
Index walk_to(const Vec3& point, Index cell, const std::vector<Region>& regions,
              const std::vector<Index>& cell_of) {
  for (std::size_t step = 0; step < regions.size(); ++step) {
    const std::vector<Wall>& walls = regions[cell].walls;
    const auto crossed = std::ranges::find_if(walls, [&](const Wall& wall) {
      return wall.plane.height_of(point) > 0 && cell_of[other_side(wall.facet)] != no_index;
    });
    if (crossed == walls.end()) break;
    cell = cell_of[other_side(crossed->facet)];
  }
  return cell;
}

// A grid remembers the cell of the last sample in each of its boxes, which is seldom far from that
// of the next. That is several times faster than a search of the sites.
void share_samples(CoarseCells& cells, const std::vector<Index>& cell_of,
                   const std::vector<Vec3>& samples) {
  const Box box = bounds_of(samples);
  const int side = 1 + static_cast<int>(2.5 * std::cbrt(cells.count));
  const double per_metre = box.size() > 0 ? (side - 0.001) / box.size() : 0;
  const auto has_room = [](const Region& region) { return !region.bounds.empty(); };
  const auto first = std::ranges::find_if(cells.regions, has_room) - cells.regions.begin();
  auto last = static_cast<Index>(first);
  std::vector<Index> hints(std::size_t{1} * side * side * side, no_index);
  std::vector<Index> owners(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Vec3 place = (samples[i] - box.min) * per_metre;
    const int slot = (static_cast<int>(place.x) * side + static_cast<int>(place.y)) * side +
                     static_cast<int>(place.z);
    Index& hint = hints[slot];
    owners[i] = hint = last =
        walk_to(samples[i], hint == no_index ? last : hint, cells.regions, cell_of);
  }
  cells.samples.assign(cells.count, [&](const auto& put) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (owners[i] < cells.count) put(owners[i], samples[i]);
    }
  });
}

/// Per wall: how many of the cell's samples are nearer to it than to any other, and near at that.
std::vector<double> samples_by_wall(const Region& cell, std::span<const Vec3> samples) {
  constexpr std::size_t most_counted = 64;
  std::vector<double> counts(cell.walls.size());
  const std::span<const Vec3> counted = samples.first(std::min(samples.size(), most_counted));
  const double reach = 0.15 * bounds_of(counted).size();
  for (const Vec3& sample : counted) {
    const auto height = [&](const Wall& wall) { return wall.plane.height_of(sample); };
    const auto nearest = std::ranges::max_element(cell.walls, {}, height);
    if (nearest == cell.walls.end() || height(*nearest) < -reach) continue;
    counts[nearest - cell.walls.begin()] += 1.0 * count_of(samples) / count_of(counted);
  }
  return counts;
}

// Cells that are neighbours in space may have no solid between them, as across the gap of a ring.
void find_borders(CoarseCells& cells, const std::vector<Index>& cell_of, Index neck_sites) {
  std::vector<double> samples_at(cell_of.size());
  parallel_blocks(cells.count, 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      const std::vector<Wall>& walls = cells.regions[cell].walls;
      const std::vector<double> counts = samples_by_wall(cells.regions[cell], cells.samples[cell]);
      for (std::size_t k = 0; k < walls.size(); ++k) samples_at[walls[k].facet] = counts[k];
    }
  });
  cells.borders.resize(cells.count);
  for (Index cell = 0; cell < cells.count; ++cell) {
    for (const Wall& wall : cells.regions[cell].walls) {
      const Facet across = other_side(wall.facet);
      const bool is_neck = cell < neck_sites && cell_of[across] == (cell ^ 1U);
      const double contact = is_neck ? 0 : std::min(samples_at[wall.facet], samples_at[across]);
      cells.borders[cell].push_back({cell_of[across], contact});
    }
  }
}

}  // namespace

CoarseCells coarse_cells(const Layout& layout, int fragments, double flatness,
                         const Random& random) {
  std::vector<Vec3> sites = coarse_sites(layout, fragments, random.fork(0));
  if (sites.empty()) return {};
  const Index neck_sites = add_neck_sites(layout, fragments, sites);
  CoarseCells cells{.count = count_of(sites)};
  cells.regions = layout.zone == nullptr
                      ? voronoi_cells(sites, layout.space)
                      : voronoi_cells_within(*layout.zone, sites, layout.space, {}, random.fork(1));
  const std::vector<Index> cell_of = cells_by_facet(cells.regions);
  share_samples(cells, cell_of, even_samples(layout, fragments, flatness, random.fork(2)));
  find_borders(cells, cell_of, neck_sites);
  return cells;
}

}  // namespace shatter
