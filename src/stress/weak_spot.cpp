#include "stress/weak_spot.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "geometry/bvh.h"
#include "stress/principal.h"

namespace shatter {
namespace {

// In element sizes.
constexpr double discount_reach = 4.5;
constexpr double direction_reach = 2.5;

/// The tension at distance r from a force F is about F / (2 r^2) under a face, and a few times that
/// at an edge. This is a bound on it that fades out at the reach.
double local_stress(double force, double distance, double size) {
  const double fade = std::min(1.0, 2 - 2 * distance / (discount_reach * size));
  return fade > 0 ? fade * 3 * force / ((distance + size) * (distance + size)) : 0;
}

}  // namespace

WeakSpotFinder::WeakSpotFinder(const Elasticity& solved)
    : solved_(solved), discounts_(solved.removed().size()) {
  const Body& body = solved.body();
  const NodeVectors forces = solved.contact_forces();
  std::vector<Box> places;
  std::vector<double> strengths;
  for (std::size_t node = 0; node < forces.size(); ++node) {
    if (forces[node] == Vec3{}) continue;
    places.push_back({body.tetrahedra.nodes[node], body.tetrahedra.nodes[node]});
    strengths.push_back(length(forces[node]));
  }
  const Bvh contacts(places);
  parallel_blocks(discounts_.size(), 2048, [&](std::size_t begin, std::size_t end) {
    for (std::size_t element = begin; element < end; ++element) {
      const Vec3 at = body.tetrahedra.centroid(element);
      contacts.near(Box{at, at}.padded(discount_reach * body.element_size), [&](Index contact) {
        discounts_[element] +=
            local_stress(strengths[contact], distance(at, places[contact].min), body.element_size);
      });
    }
  });
}

std::vector<double> WeakSpotFinder::tensions() const {
  const Tetrahedra& mesh = solved_.body().tetrahedra;
  const Marks& removed = solved_.removed();
  std::vector<Mat3> sums(mesh.nodes.size());
  std::vector<double> volumes(mesh.nodes.size());
  for (Index element = 0; element < count_of(removed); ++element) {
    if (removed[element]) continue;
    const double volume = mesh.volume(element);
    const Mat3 weighted = solved_.stress(element) * volume;
    for (const Index node : mesh.elements[element]) {
      sums[node] = sums[node] + weighted;
      volumes[node] += volume;
    }
  }
  std::vector<double> tensions(removed.size());
  parallel_blocks(removed.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t element = begin; element < end; ++element) {
      if (removed[element]) continue;
      Mat3 mean;
      for (const Index node : mesh.elements[element]) {
        mean = mean + sums[node] * (0.25 / volumes[node]);
      }
      tensions[element] = std::max(0.0, greatest_principal_stress(mean) - discounts_[element]);
    }
  });
  return tensions;
}

WeakSpot WeakSpotFinder::find() const {
  const std::vector<double> tension = tensions();
  const auto peak = std::max_element(tension.begin(), tension.end());
  if (*peak <= 0) return {};
  const auto element = static_cast<Index>(peak - tension.begin());

  // Weighting by tension keeps the compressed side of a bent limb out of the direction.
  const Body& body = solved_.body();
  const Vec3 centre = body.tetrahedra.centroid(element);
  Marks seen = solved_.removed();
  seen[element] = 1;
  std::vector<Index> around{element};
  body.graph.spread(around, [&](Index, Index to) {
    const double gap = distance(body.tetrahedra.centroid(to), centre);
    return gap < direction_reach * body.element_size && !std::exchange(seen[to], 1);
  });
  Mat3 sum;
  for (const Index near : around) {
    sum = sum + solved_.stress(near) * (tension[near] / *peak * body.tetrahedra.volume(near));
  }
  return {element, *peak, greatest_principal(sum).direction};
}

}  // namespace shatter
