#include "stress/solve/weak_spot.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "geometry/search/bvh.h"
#include "stress/solve/principal.h"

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
    : solved_(solved), discounts_(solved.body().forces.size()) {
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
  parallel_blocks(discounts_.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      const Vec3& at = body.tetrahedra.nodes[node];
      contacts.near(Box{at, at}.padded(discount_reach * body.element_size), [&](Index contact) {
        discounts_[node] +=
            local_stress(strengths[contact], distance(at, places[contact].min), body.element_size);
      });
    }
  });
}

std::vector<double> WeakSpotFinder::node_tensions() const {
  const Tetrahedra& mesh = solved_.body().tetrahedra;
  std::vector<Mat3> sums(mesh.nodes.size());
  std::vector<double> volumes(mesh.nodes.size());
  for (Index element = 0; element < count_of(mesh.elements); ++element) {
    if (solved_.removed()[element]) continue;
    const double volume = mesh.volume(element);
    const Mat3 weighted = solved_.stress(element) * volume;
    for (const Index node : mesh.elements[element]) {
      sums[node] = sums[node] + weighted;
      volumes[node] += volume;
    }
  }
  std::vector<double> tensions(mesh.nodes.size());
  for (std::size_t node = 0; node < tensions.size(); ++node) {
    if (volumes[node] == 0) continue;
    const double mean = greatest_principal_stress(sums[node]) / volumes[node];
    tensions[node] = std::max(0.0, mean - discounts_[node]);
  }
  return tensions;
}

std::vector<double> WeakSpotFinder::element_means(const std::vector<double>& at_nodes) const {
  const Tetrahedra& mesh = solved_.body().tetrahedra;
  std::vector<double> means(mesh.elements.size());
  for (std::size_t element = 0; element < means.size(); ++element) {
    if (solved_.removed()[element]) continue;
    for (const Index node : mesh.elements[element]) means[element] += at_nodes[node] / 4;
  }
  return means;
}

WeakSpot WeakSpotFinder::find() const {
  const std::vector<double> at_nodes = node_tensions();
  const std::vector<double> tension = element_means(at_nodes);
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
  // Bending is greatest at the surface, which a corner reaches and the mean does not.
  double stress = 0;
  for (const Index node : body.tetrahedra.elements[element]) {
    stress = std::max(stress, at_nodes[node]);
  }
  return {element, stress, greatest_principal(sum).direction};
}

}  // namespace shatter
