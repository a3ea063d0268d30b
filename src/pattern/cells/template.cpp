#include "pattern/cells/template.h"

#include <algorithm>

#include "pattern/cells/flat_cells.h"
#include "pattern/cells/template_cells.h"

namespace shatter {
namespace {

// Takes a point of the template to the model.
struct TemplatePlacement {
  Vec3 anchor;  // In the template; it goes to `at`.
  Vec3 at;
  Mat3 frame = diagonal_matrix({1, 1, 1});  // Its rows are the template's axes, in the model.
  Vec3 scale{1, 1, 1};

  [[nodiscard]] Vec3 shrunk(const Vec3& v) const {
    return {v.x / scale.x, v.y / scale.y, v.z / scale.z};
  }
  [[nodiscard]] Vec3 to_template(const Vec3& point) const {
    return anchor + shrunk(frame * (point - at));
  }
  [[nodiscard]] Plane to_model(const Plane& plane) const {
    const Vec3 normal = transposed(frame) * shrunk(plane.normal);
    return {normalized(normal), (dot(normal, at) - plane.height_of(anchor)) / length(normal)};
  }
};

// The scale along one axis at which `own` holds `needed`; both are measured from the anchor. A side
// that the template hardly has, as when the anchor is on its surface, is not expected to cover.
double covering_scale(const Box& own, const Box& needed, std::size_t axis) {
  const double least = 0.05 * own.extent()[axis];
  return std::max(own.max[axis] > least ? needed.max[axis] / own.max[axis] : 0,
                  -own.min[axis] > least ? needed.min[axis] / own.min[axis] : 0);
}

TemplatePlacement place_template(const PatternOptions& options, const Layout& layout,
                                 const PlaneSets& sets) {
  const Box reach = sets.bounds.padded(sets.tolerance);
  const bool fits =
      reach.contains(layout.model_bounds.min) && reach.contains(layout.model_bounds.max);
  if (fits && !layout.at && !layout.axis && !options.scale && options.turn == 0) return {};

  TemplatePlacement placement;
  if (!reach.contains({}) || !layout.at) placement.anchor = sets.bounds.centre();
  placement.at = layout.at.value_or(layout.window().centre());
  const Vec3 axis = layout.axis.value_or(unit_axis(2));
  const Quat turn = rotation_about(axis, radians(options.turn));
  placement.frame = {{rotate(turn, tangents_of(axis).u), rotate(turn, tangents_of(axis).v), axis}};

  const Box own{sets.bounds.min - placement.anchor, sets.bounds.max - placement.anchor};
  const Vec3 origin = placement.frame * placement.at;
  Box needed = bounds_in(placement.frame, layout.surface.positions);
  const Box whole{needed.min - origin, needed.max - origin};
  if (layout.zone != nullptr) {
    const auto& sphere = layout.zone->sphere;
    const Vec3 middle = sphere ? placement.frame * sphere->at : Vec3{};
    needed = intersection(
        needed, sphere ? Box{middle, middle}.padded(sphere->radius)
                       : bounds_in(placement.frame, box_surface(layout.window()).positions));
  }
  needed = {needed.min - origin, needed.max - origin};

  // A flat template is a drawing: its thickness follows the solid's, so that it cuts right through.
  constexpr double margin = 1.01;
  const bool is_flat = own.extent().z < 0.1 * own.size();
  const double covering = std::max({covering_scale(own, needed, 0), covering_scale(own, needed, 1),
                                    is_flat ? 0 : covering_scale(own, needed, 2)});
  placement.scale *= options.scale.value_or(covering > 0 ? margin * covering : 1);
  if (is_flat) {
    placement.anchor.z = sets.bounds.centre().z;
    const double depth = 2 * margin * std::max(whole.max.z, -whole.min.z);
    placement.scale.z = std::max(placement.scale.z, depth / own.extent().z);
  }
  return placement;
}

}  // namespace

Regions template_regions(const PatternOptions& options, const Layout& layout) {
  PlaneSets sets = to_plane_sets(options.cells.content, options.cells.path);
  const TemplatePlacement placement = place_template(options, layout, sets);
  Box space;
  for (const Vec3& corner : box_surface(layout.space).positions) {
    space.add(placement.to_template(corner));
  }
  std::vector<Region> regions = gaps_around(sets, space_around(space));
  regions.insert(regions.begin(), sets.cells.begin(), sets.cells.end());
  for (Region& region : regions) {
    for (Wall& wall : region.walls) wall.plane = placement.to_model(wall.plane);
  }
  return fit_cells(std::move(regions), layout.space);
}

}  // namespace shatter
