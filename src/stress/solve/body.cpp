#include "stress/solve/body.h"

#include <algorithm>

#include "stress/solve/matrix_inverse.h"

namespace shatter {
namespace {

struct Centroid {
  Vec3 at;
  double weight = 0;
};

Centroid centroid_of(const std::vector<Vec3>& positions, const std::vector<double>& weights) {
  Centroid sum;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    sum.at += positions[i] * weights[i];
    sum.weight += weights[i];
  }
  return {sum.at / sum.weight, sum.weight};
}

}  // namespace

Body part_of(const Body& whole, std::span<const Index> elements) {
  Body part{.element_size = whole.element_size, .gravity = whole.gravity};
  const std::vector<Index> sources = append_elements(part.tetrahedra, whole.tetrahedra, elements);
  part.graph = ElementGraph(part.tetrahedra);
  for (Index node = 0; node < count_of(sources); ++node) {
    const double share = static_cast<double>(part.graph.elements_at(node).size()) /
                         static_cast<double>(whole.graph.elements_at(sources[node]).size());
    part.fixed.push_back(whole.fixed[sources[node]]);
    part.forces.push_back(whole.forces[sources[node]] * share);
  }
  return part;
}

std::optional<Triangle> widest_tripod(const std::vector<Vec3>& positions,
                                      std::span<const Index> nodes) {
  if (nodes.empty()) return std::nullopt;
  const auto farthest = [&](const auto& reach) {
    return *std::max_element(nodes.begin(), nodes.end(), [&](Index a, Index b) {
      return length_squared(reach(positions[a])) < length_squared(reach(positions[b]));
    });
  };
  const Index a = farthest([&](const Vec3& p) { return p - positions[nodes[0]]; });
  const Index b = farthest([&](const Vec3& p) { return p - positions[a]; });
  const Vec3 base = positions[b] - positions[a];
  const auto off_line = [&](const Vec3& p) { return cross(base, p - positions[a]); };
  const Index c = farthest(off_line);
  if (length(off_line(positions[c])) <= 1e-5 * length_squared(base)) return std::nullopt;
  return Triangle{a, b, c};
}

bool is_held(const Body& body) {
  std::vector<Index> fixed;
  for (Index node = 0; node < count_of(body.fixed); ++node) {
    if (body.fixed[node]) fixed.push_back(node);
  }
  return widest_tripod(body.tetrahedra.nodes, fixed).has_value();
}

NodeVectors spread_load(const std::vector<Vec3>& positions, const std::vector<double>& weights,
                        const Vec3& force, const Vec3& torque) {
  const Centroid centroid = centroid_of(positions, weights);
  Mat3 inertia;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec3 arm = positions[i] - centroid.at;
    inertia = inertia + (scaled_identity(dot(arm, arm)) - outer_product(arm, arm)) * weights[i];
  }
  const Vec3 spin = torque == Vec3{} ? Vec3{} : inverse(inertia) * torque;
  NodeVectors forces(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    forces[i] = (force / centroid.weight + cross(spin, positions[i] - centroid.at)) * weights[i];
  }
  return forces;
}

NodeVectors rigid_part(const std::vector<Vec3>& positions, const std::vector<double>& masses,
                       const NodeVectors& forces) {
  const Vec3 centre = centroid_of(positions, masses).at;
  Vec3 force, torque;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    force += forces[i];
    torque += cross(positions[i] - centre, forces[i]);
  }
  return spread_load(positions, masses, force, torque);
}

}  // namespace shatter
