#include "repair/tangle.h"

#include "cut/boolean/self_contacts.h"
#include "geometry/box.h"

namespace shatter {
namespace {

/// Walls that meet, and parts stuck into each other, come to one or two.
constexpr double least_crossings_each = 12;

/// Of pairs of seams in one triangle, each of which may need a point. Thickening multiplies them by
/// about ten, and this many then take a few seconds.
constexpr double most_seam_pairs = 1e6;

double volume_of_box(const Box& box) {
  const Vec3 extent = box.extent();
  return extent.x * extent.y * extent.z;
}

}  // namespace

double box_depth(const Surface& surface) {
  double sum = 0;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    sum += volume_of_box(bounds_of(surface.corners(t)));
  }
  return sum > 0 ? sum / volume_of_box(bounds_of(surface.positions)) : 0;
}

Tangle tangle_of(const Surface& surface) {
  // Small triangles cannot be tangled much, which spares a scan the search.
  if (box_depth(surface) < 2) return Tangle::none;
  std::vector<double> crossings(surface.triangles.size());
  for (const TrianglePair& pair : self_contacts(surface).crossing) {
    for (const Index triangle : pair) ++crossings[triangle];
  }
  double all = 0;
  double seam_pairs = 0;
  for (const double count : crossings) {
    all += count;
    seam_pairs += count * (count - 1) / 2;
  }
  if (all < least_crossings_each * static_cast<double>(crossings.size())) return Tangle::none;
  return seam_pairs > most_seam_pairs ? Tangle::dense : Tangle::loose;
}

}  // namespace shatter
