#include "stress/solve/field.h"

#include <algorithm>

namespace shatter {

double StressField::max_displacement() const {
  double greatest = 0;
  for (const Vec3& shift : displacements) greatest = std::max(greatest, length(shift));
  return greatest;
}

Index StressField::peak_element() const {
  const auto peak =
      std::max_element(principals.begin(), principals.end(),
                       [](const Principal& a, const Principal& b) { return a.stress < b.stress; });
  return static_cast<Index>(peak - principals.begin());
}

StressField solve_body(Body body, const Substance& substance, double tolerance) {
  const Index count = body.graph.element_count();
  StressField field{{},
                    NodeVectors(body.forces.size()),
                    std::vector<Mat3>(count),
                    std::vector<Principal>(count),
                    std::vector<double>(count)};
  for (const std::vector<Index>& elements : connected_parts(body.graph)) {
    const Body part = part_of(body, elements);
    Elasticity elasticity(part, substance);
    elasticity.solve(tolerance);
    const NodeVectors displacements = elasticity.displacements();
    const WeakSpotFinder finder(elasticity);
    const std::vector<double> tensions = finder.tensions();
    for (Index own = 0; own < count_of(elements); ++own) {
      const Index element = elements[own];
      field.stresses[element] = elasticity.stress(own);
      field.principals[element] = greatest_principal(field.stresses[element]);
      field.tensions[element] = tensions[own];
      for (std::size_t corner = 0; corner < 4; ++corner) {
        field.displacements[body.tetrahedra.elements[element][corner]] =
            displacements[part.tetrahedra.elements[own][corner]];
      }
    }
    const WeakSpot spot = finder.find();
    if (spot.stress > field.weak_spot.stress) {
      field.weak_spot = {elements[spot.element], spot.stress, spot.direction};
    }
  }
  field.body = std::move(body);
  return field;
}

}  // namespace shatter
