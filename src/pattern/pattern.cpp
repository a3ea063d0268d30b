#include "pattern/pattern.h"

#include "base/fail.h"
#include "pattern/cells/partial.h"
#include "pattern/cells/radial.h"
#include "pattern/cells/regular.h"
#include "pattern/cells/sites.h"
#include "pattern/cells/template.h"
#include "pattern/drawn/drawn_cut.h"
#include "pattern/natural/natural.h"

namespace shatter {
namespace {

Regions site_regions(const PatternOptions& options, const Layout& layout, const Random& random,
                     Warnings& warnings) {
  Stretch stretch;
  if (options.pattern == Pattern::grain) {
    stretch = {layout.axis ? *layout.axis : long_axis(layout.surface), options.stretch};
  }
  std::vector<Vec3> sites = choose_sites(options, layout, stretch, random.fork(0));
  Regions regions;
  std::size_t repeats = 0;
  if (layout.zone == nullptr) {
    regions.items = voronoi_cells(sites, layout.space, stretch, &repeats);
  } else {
    regions.items =
        voronoi_cells_within(*layout.zone, std::move(sites), layout.space, stretch, random.fork(1));
  }
  if (repeats > 0 && !options.sites.content.empty()) {
    warnings.push_back(fmt::format("left out {} of the {} sites, as repeats of others", repeats,
                                   options.sites.content.size()));
  }
  std::erase_if(regions.items, [](const Region& cell) { return cell.bounds.empty(); });
  return regions;
}

Regions flat_regions(const PatternOptions& options, const Layout& layout, const Random& random,
                     Warnings& warnings) {
  const auto trimmed = [&](Regions regions) {
    if (layout.zone == nullptr) return regions;
    return trim_cells_to(*layout.zone, std::move(regions), layout.space, random.fork(1));
  };
  const auto whole_cells = [&](Regions regions) {
    if (layout.zone != nullptr) keep_cells_within(*layout.zone, regions, layout.space);
    return regions;
  };
  switch (options.pattern) {
    case Pattern::voronoi:
    case Pattern::impact:
    case Pattern::grain:
      return site_regions(options, layout, random, warnings);
    case Pattern::natural:
      return natural_regions(layout, random);
    case Pattern::radial:
      return trimmed(radial_regions(options, layout, random.fork(0)));
    case Pattern::slices:
      return trimmed(slice_regions(options, layout, random.fork(0)));
    case Pattern::brick:
      return whole_cells(brick_regions(options, layout, random.fork(0)));
    case Pattern::cells:
      return whole_cells(template_regions(options, layout));
    case Pattern::cutter: {
      Regions drawn = drawn_regions(options.cutter, {layout.at, layout.axis, options.turn},
                                    {layout.surface, layout.model_bounds, layout.shell});
      return drawn.items.empty() ? drawn : trimmed(std::move(drawn));
    }
    default:
      break;
  }
  fail(ErrorKind::request, "this pattern cannot be fitted to a single piece; choose another");
}

// The grain, the courses and the slices belong to the solid, and do not turn to face a blow.
void align_to(const Impact& impact, Pattern pattern, Layout& layout) {
  if (pattern != Pattern::brick) layout.at = impact.at;
  if (pattern == Pattern::radial || pattern == Pattern::cells || pattern == Pattern::cutter) {
    layout.axis = -normalized(impact.direction);
  }
}

}  // namespace

Regions make_regions(const PatternOptions& options, const PatternTarget& target, Random random,
                     Warnings& warnings, const std::optional<Impact>& impact) {
  const Box bounds = bounds_of(target.surface.positions);
  if (!(bounds.size() > 0)) return {};
  Layout layout{.surface = target.surface,
                .shell = target.shell,
                .bounds = bounds,
                .model_bounds = target.model_bounds.empty() ? bounds : target.model_bounds,
                .space = space_around(bounds),
                .zone = options.within ? &*options.within : nullptr,
                .shards = options.shards,
                .at = options.at,
                .radius = options.radius};
  if (options.axis) layout.axis = normalized(*options.axis);
  Zone struck;
  if (impact) align_to(*impact, options.pattern, layout);
  if (impact && impact->radius > 0) {
    struck.sphere = Sphere{impact->at, impact->radius};
    layout.zone = &struck;
  }
  if (layout.zone != nullptr && !ZoneTest(*layout.zone).touches(target.surface)) return {};
  return flat_regions(options, layout, random, warnings);
}

}  // namespace shatter
