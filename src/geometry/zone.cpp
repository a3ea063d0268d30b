#include "geometry/zone.h"

#include <algorithm>

#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

/// Whether a corner of `surface` is inside `solid`, or one of its edges passes through it.
bool reaches_into(const Surface& surface, const SurfaceIndex& solid) {
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const std::array<Vec3, 3> corners = surface.corners(t);
    if (t == 0 && solid.contains(corners[0])) return true;
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3 edge = corners[(k + 1) % 3] - corners[k];
      if (solid.first_hit(corners[k], normalized(edge), length(edge))) return true;
    }
  }
  return false;
}

}  // namespace

Box bounds_of(const Zone& zone) {
  if (zone.box) return *zone.box;
  if (zone.sphere) return Box{zone.sphere->at, zone.sphere->at}.padded(zone.sphere->radius);
  return bounds_of(zone.mesh.content.positions);
}

ZoneTest::ZoneTest(const Zone& zone) : zone_(&zone) {
  if (!zone.box && !zone.sphere) mesh_index_ = std::make_shared<SurfaceIndex>(zone.mesh.content);
}

bool ZoneTest::contains(const Vec3& point) const {
  if (zone_->box) return zone_->box->contains(point);
  if (zone_->sphere) return distance(point, zone_->sphere->at) <= zone_->sphere->radius;
  return mesh_index_->contains(point);
}

bool ZoneTest::touches(const Surface& closed) const {
  if (!bounds_of(closed.positions).overlaps(bounds_of(*zone_))) return false;
  if (std::ranges::any_of(closed.positions, [&](const Vec3& point) { return contains(point); })) {
    return true;
  }
  const SurfaceIndex index(closed);
  if (const std::optional<Sphere>& sphere = zone_->sphere) {
    return index.contains(sphere->at) || index.nearest(sphere->at, sphere->radius);
  }
  if (zone_->box) {
    const Surface box = box_surface(*zone_->box);
    return reaches_into(box, index) || reaches_into(closed, SurfaceIndex(box));
  }
  return reaches_into(zone_->mesh.content, index) || reaches_into(closed, *mesh_index_);
}

}  // namespace shatter
