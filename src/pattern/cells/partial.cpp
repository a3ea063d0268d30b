#include "pattern/cells/partial.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "cut/plane/clip.h"
#include "geometry/directions.h"
#include "pattern/cells/convex_cell.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

// Where the line from a point in the zone to one outside leaves it.
Vec3 zone_exit(const ZoneTest& zone, Vec3 inside, Vec3 outside) {
  for (int i = 0; i < 24; ++i) {
    const Vec3 middle = (inside + outside) / 2;
    (zone.contains(middle) ? inside : outside) = middle;
  }
  return outside;
}

// If the cell reaches too far out of the zone: a site whose bisector cuts off its worst corner.
std::optional<Vec3> guard_for(const Vec3& site, std::span<const Vec3> corners, const ZoneTest& zone,
                              double slack, Random random) {
  std::optional<Vec3> guard;
  double worst = slack;
  const double stop = random.uniform(-0.6, 0.6) * slack;  // Makes the edge ragged.
  for (const Vec3& corner : corners) {
    if (distance(corner, site) <= worst || zone.contains(corner)) continue;
    const Vec3 exit = zone_exit(zone, site, corner);
    if (distance(exit, corner) <= worst) continue;
    worst = distance(exit, corner);
    const double depth = distance(site, exit);
    guard = site + normalized(corner - site) * (2 * std::max(depth + stop, depth / 2 + slack / 8));
  }
  return guard;
}

std::vector<Plane> outline_of(const Zone& zone, Random random) {
  std::vector<Vec3> normals;
  for (std::size_t axis = 0; axis < 3 && !zone.sphere; ++axis) {
    normals.push_back(unit_axis(axis));
    normals.push_back(-unit_axis(axis));
  }
  const int count = zone.box ? 0 : 60;
  for (int i = 0; i < count; ++i) {
    normals.push_back(normalized(spiral_direction(i, count) + random.in_unit_ball() * 0.15));
  }
  const Surface shape = zone.box ? box_surface(*zone.box) : zone.mesh.content;
  std::vector<Plane> planes;
  for (const Vec3& normal : normals) {
    double offset = -infinity;
    for (const Vec3& corner : shape.positions) offset = std::max(offset, dot(normal, corner));
    if (zone.sphere) {
      offset = dot(normal, zone.sphere->at) + zone.sphere->radius * random.uniform(0.93, 1);
    }
    planes.push_back({normal, offset});
  }
  return planes;
}

}  // namespace

std::vector<Region> voronoi_cells_within(const Zone& zone, std::vector<Vec3> sites,
                                         const Box& space, const Stretch& stretch, Random random) {
  constexpr int most_rounds = 40;
  const ZoneTest test(zone);
  const std::size_t count = sites.size();
  const Vec3 extent = bounds_of(zone).extent();
  const double narrowest = extent[thinnest_axis(extent)];
  const double slack = 0.07 * std::min(std::max(narrowest, space.size() / 100), space.size());
  std::vector<Index> loose(count);
  std::iota(loose.begin(), loose.end(), Index{0});
  for (int round = 0; round < most_rounds && !loose.empty(); ++round) {
    const auto corners = voronoi_corners(sites, loose, space, stretch);
    std::vector<std::optional<Vec3>> guards(loose.size());
    parallel_blocks(loose.size(), 128, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) {
        const Random own = random.fork(round).fork(loose[k]);
        guards[k] = guard_for(sites[loose[k]], corners[k], test, slack, own);
      }
    });
    // One guard often serves several cells, so those close to a new one wait for the next round.
    // Guards only shrink cells, so one that needs none is not looked at again.
    const std::size_t known = sites.size();
    std::vector<Index> still_loose;
    for (std::size_t k = 0; k < loose.size(); ++k) {
      if (!guards[k]) continue;
      still_loose.push_back(loose[k]);
      const auto is_close = [&](const Vec3& other) {
        return distance(other, *guards[k]) < 3 * slack;
      };
      if (std::ranges::none_of(std::span(sites).subspan(known), is_close))
        sites.push_back(*guards[k]);
    }
    loose = std::move(still_loose);
  }
  std::vector<Region> cells = voronoi_cells(sites, space, stretch);
  for (std::size_t i = count; i < cells.size(); ++i) cells[i].group = rest_group;
  return cells;
}

void keep_cells_within(const Zone& zone, Regions& regions, const Box& space) {
  const ZoneTest test(zone);
  const Vec3 middle = intersection(bounds_of(zone), space).centre();
  ConvexCell cell(space);
  Region* nearest = nullptr;
  double least = infinity;
  bool any_kept = false;
  for (Region& region : regions.items) {
    if (region.group == rest_group) continue;
    cell.reset(region.walls);
    const Vec3 centre = cell.centroid();
    if (distance(centre, middle) < least) {
      least = distance(centre, middle);
      nearest = &region;
    }
    if (test.contains(centre)) {
      any_kept = true;
    } else {
      region.group = rest_group;
    }
  }
  // A zone smaller than a cell still frees one.
  if (!any_kept && nearest != nullptr) nearest->group = no_index;
}

Regions trim_cells_to(const Zone& zone, Regions regions, const Box& space, Random random) {
  WallMaker maker(regions);
  Region inside;
  for (const Plane& plane : outline_of(zone, random)) inside.walls.push_back(maker.make(plane));
  const Regions fitted = fit_cells({inside}, space);
  if (fitted.items.empty()) return {};
  const std::vector<Wall>& outline = fitted.items.front().walls;

  for (Region& region : regions.items) {
    if (region.cutter.origins.empty() || !region.walls.empty()) {
      region.walls.insert(region.walls.end(), outline.begin(), outline.end());
    }
    if (region.cutter.origins.empty()) continue;
    region.cutter = clip(region.cutter, outline);
    region.bounds = bounds_of(region.cutter.surface.positions);
  }
  std::erase_if(regions.items, [](const Region& region) { return region.bounds.empty(); });
  // The outside of a convex cell: what is above each wall and below all the walls before it.
  for (std::size_t i = 0; i < outline.size(); ++i) {
    Region& rest = regions.items.emplace_back();
    rest.group = rest_group;
    rest.walls.push_back(from_other_side(outline[i]));
    rest.walls.insert(rest.walls.end(), outline.begin(), outline.begin() + i);
  }
  regions.items = fit_cells(std::move(regions.items), space).items;
  return regions;
}

}  // namespace shatter
