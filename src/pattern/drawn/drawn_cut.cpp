#include "pattern/drawn/drawn_cut.h"

#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"
#include "cut/boolean/intersect.h"
#include "cut/islands.h"
#include "cut/plane/clip.h"
#include "geometry/measure.h"
#include "pattern/drawn/extruded_cut.h"

namespace shatter {
namespace {

constexpr int sphere_rings = 32;

/// A cutter mesh with more triangles than this is taken to stand for a curved shape.
constexpr std::size_t most_flat_triangles = 100;

Region region_inside(Piece cutter) {
  const Box bounds = bounds_of(cutter.surface.positions);
  return {.cutter = std::move(cutter), .bounds = bounds};
}

/// Sorts the shapes into layers within which none comes near another, giving each triangle a facet.
std::vector<std::vector<Region>> layers_of(std::vector<Surface> shapes, const Box& model,
                                           Facet next_facet) {
  std::vector<std::vector<Region>> layers;
  for (Surface& surface : shapes) {
    Region shape = region_inside({std::move(surface)});
    if (!shape.bounds.overlaps(model)) continue;
    for (std::size_t t = 0; t < shape.cutter.surface.triangles.size(); ++t, next_facet += 2) {
      shape.cutter.origins.push_back(Origin::from_facet(next_facet));
    }
    const Box near = shape.bounds.padded(model.size() * 1e-5);
    auto layer = std::ranges::find_if(layers, [&](const std::vector<Region>& others) {
      return std::ranges::none_of(others,
                                  [&](const Region& other) { return other.bounds.overlaps(near); });
    });
    if (layer == layers.end()) layer = layers.emplace(layer);
    layer->push_back(std::move(shape));
  }
  return layers;
}

/// The parts of `region` in each shape of a layer, and the part outside them all.
std::vector<Region> divide_region(Region region, const std::vector<Region>& layer,
                                  double tolerance) {
  std::vector<Region> parts;
  Piece outside = as_piece(box_surface(region.bounds.padded(region.bounds.size())));
  for (const Region& shape : layer) {
    if (!shape.bounds.overlaps(region.bounds)) continue;
    Piece inside = intersect(region.cutter, shape.cutter, tolerance);
    if (inside.origins.empty()) continue;
    parts.push_back(region_inside(std::move(inside)));
    Piece hollow = shape.cutter;
    flip(hollow.surface);
    for (Origin& origin : hollow.origins) origin = Origin::from_facet(other_side(origin.facet()));
    append(outside, hollow);
  }
  if (!parts.empty()) region = region_inside(intersect(region.cutter, outside, tolerance));
  if (!region.cutter.origins.empty()) parts.push_back(std::move(region));
  return parts;
}

void cut_with_closed_shapes(Regions& regions, const CutterOptions& options, const Box& model) {
  std::vector<Surface> shapes = options.mesh.content;
  for (const Sphere& sphere : options.spheres)
    shapes.push_back(sphere_surface(sphere, sphere_rings));
  for (const Surface& shape : shapes) {
    regions.smooth = regions.smooth || shape.triangles.size() > most_flat_triangles;
  }
  Facet next_facet = facets_used(regions);
  for (const std::vector<Region>& layer : layers_of(std::move(shapes), model, next_facet)) {
    std::vector<std::vector<Region>> parts(regions.items.size());
    parallel_for(parts.size(), [&](std::size_t i) {
      parts[i] = divide_region(std::move(regions.items[i]), layer, model.size() * 0x1p-22);
    });
    regions.items.clear();
    for (std::vector<Region>& some : parts)
      std::ranges::move(some, std::back_inserter(regions.items));
  }
}

/// Whether some region holds part of the target, but not all. The first that holds any tells.
bool divides_target(const Regions& regions, const PatternTarget& target) {
  const auto measure = target.shell ? area_of : volume_of;
  const Piece whole = as_piece(target.surface);
  const double total = measure(whole.surface);
  const Vec3 centre = bounds_of(whole.surface.positions).centre();
  std::vector<const Region*> order;
  order.reserve(regions.items.size());
  for (const Region& region : regions.items) order.push_back(&region);
  std::ranges::stable_sort(order, {},
                           [&](const Region* r) { return distance(r->bounds.centre(), centre); });
  for (const Region* region : order) {
    const Piece part = (target.shell ? intersect_uncapped : intersect)(whole, region->cutter, 0);
    const double share = part.origins.empty() ? 0 : measure(part.surface) / total;
    if (share > 1e-8) return share < 1 - 1e-8;
  }
  return false;
}

[[noreturn]] void refuse_miss(const CutterOptions& options, const Box& model) {
  const bool has_solids = !options.mesh.content.empty() || !options.spheres.empty();
  fail(ErrorKind::request,
       "the cutter misses the model, or holds all of it; the model reaches from [{:g}, {:g}, {:g}] "
       "to [{:g}, {:g}, {:g}]. {}",
       model.min.x, model.min.y, model.min.z, model.max.x, model.max.y, model.max.z,
       has_solids ? "Move or scale the mesh or the spheres, which are in the same space"
                  : "Lines and circles are measured in metres from at, which is the model's centre "
                    "unless it is set; change them, or at, axis or width");
}

}  // namespace

Regions drawn_regions(const CutterOptions& options, const DrawingPlacement& placement,
                      const PatternTarget& target) {
  const Box bounds = bounds_of(target.surface.positions);
  Box model = target.model_bounds;
  model.add(bounds);
  Regions regions = extruded_regions(options, placement, model);
  const Box near = bounds.padded(model.size() / 200);
  const auto is_far = [&](const Region& region) { return !region.bounds.overlaps(near); };
  std::erase_if(regions.items, is_far);
  cut_with_closed_shapes(regions, options, near);
  if (divides_target(regions, target)) return regions;
  if (bounds.min == model.min && bounds.max == model.max) refuse_miss(options, model);
  return {};
}

}  // namespace shatter
