#include "stress/solve/elasticity.h"

#include <algorithm>
#include <numeric>

#include "base/cancellation.h"
#include "base/fail.h"
#include "stress/solve/conjugate_gradients.h"
#include "stress/solve/matrix_inverse.h"

namespace shatter {
namespace {

/// A removed element keeps this much of its stiffness, so that the matrix stays regular.
constexpr double stiffness_when_removed = 1e-6;

/// A solve that takes more iterations than this asks for a fresh coarse model.
constexpr int stale_after_iterations = 12;

constexpr int most_iterations = 5000;
constexpr int relaxation_sweeps = 6;

std::array<Vec3, 4> shape_gradients(const std::array<Vec3, 4>& corners) {
  const auto& [a, b, c, d] = corners;
  const auto [gb, gc, gd] = inverse(transposed({{b - a, c - a, d - a}})).rows;
  return {-(gb + gc + gd), gb, gc, gd};
}

}  // namespace

Elasticity::Elasticity(const Body& body, const Substance& substance)
    : body_(body),
      lambda_(substance.youngs_modulus * substance.poisson_ratio /
              ((1 + substance.poisson_ratio) * (1 - 2 * substance.poisson_ratio))),
      mu_(substance.youngs_modulus / (2 * (1 + substance.poisson_ratio))),
      held_(is_held(body)),
      masses_(body.forces.size()),
      removed_(body.graph.element_count()),
      stiffness_(body.tetrahedra, body.graph),
      forces_(body.forces.size()),
      displacements_(body.forces.size()) {
  const Tetrahedra& mesh = body.tetrahedra;
  gradients_.reserve(mesh.elements.size());
  for (Index element = 0; element < count_of(mesh.elements); ++element) {
    throw_if_cancelled();
    gradients_.push_back(shape_gradients(mesh.corners(element)));
    add_stiffness(element, 1);
    const double mass = substance.density * mesh.volume(element);
    for (const Index node : mesh.elements[element]) masses_[node] += mass / 4;
  }
  for (Index node = 0; node < stiffness_.size(); ++node) {
    if (is_fixed(node)) stiffness_.at(node, node) = scaled_identity(mu_ * body.element_size);
  }
  if (!held_) tether_free_body();
}

void Elasticity::add_stiffness(Index element, double share) {
  const Tetrahedron& nodes = body_.tetrahedra.elements[element];
  const std::array<Vec3, 4>& gradients = gradients_[element];
  const double volume = share * body_.tetrahedra.volume(element);
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < 4; ++j) {
      if (is_fixed(nodes[i]) || is_fixed(nodes[j])) continue;
      const Vec3 a = gradients[i] * volume;
      const Vec3& b = gradients[j];
      Mat3& block = stiffness_.at(nodes[i], nodes[j]);
      block = block + outer_product(a * lambda_, b) + outer_product(b, a * mu_) +
              scaled_identity(mu_ * dot(a, b));
    }
  }
}

// Once inertia has cancelled the net force and torque, six springs that just stop rigid motion
// carry nothing, and so make the matrix regular without changing the stress.
void Elasticity::tether_free_body() {
  const std::vector<Vec3>& nodes = body_.tetrahedra.nodes;
  std::vector<Index> all(nodes.size());
  std::iota(all.begin(), all.end(), Index{0});
  const auto [a, b, c] = widest_tripod(nodes, all).value_or(body_.tetrahedra.face(0, 0));
  const Vec3 along = normalized(nodes[b] - nodes[a]);
  const Vec3 across = normalized(double_area_vector(nodes[a], nodes[b], nodes[c]));
  const auto add_spring = [&](Index node, const Mat3& directions) {
    Mat3& block = stiffness_.at(node, node);
    block = block + directions * (trace(block) / 3);
  };
  add_spring(a, scaled_identity(1));
  add_spring(b, scaled_identity(1) - outer_product(along, along));
  add_spring(c, outer_product(across, across));
}

void Elasticity::gather_forces() {
  for (Index node = 0; node < stiffness_.size(); ++node) {
    forces_[node] = is_fixed(node) || masses_[node] == 0 ? Vec3{} : body_.forces[node];
    if (held_ && !is_fixed(node)) forces_[node] += body_.gravity * masses_[node];
  }
  if (held_) return;
  const NodeVectors inertial = rigid_part(body_.tetrahedra.nodes, masses_, forces_);
  for (Index node = 0; node < stiffness_.size(); ++node) forces_[node] -= inertial[node];
}

void Elasticity::solve(double tolerance) {
  if (improve(tolerance, most_iterations)) return;
  fail(ErrorKind::request,
       "the stress could not be solved for: the elements are too flat, or the material too nearly "
       "incompressible. Try another element_size or mesher, or a lower poisson_ratio");
}

bool Elasticity::improve(double tolerance, int iterations) {
  gather_forces();
  if (!coarse_) coarse_.emplace(stiffness_, body_.tetrahedra.nodes, body_.graph);
  const int taken = solve_by_conjugate_gradients(stiffness_, *coarse_, forces_, tolerance,
                                                 iterations, displacements_);
  if (taken > stale_after_iterations) coarse_.reset();
  return taken < iterations;
}

void Elasticity::relax(std::span<const Index> nodes) {
  std::vector<Mat3> compliances;
  for (const Index node : nodes) compliances.push_back(inverse(stiffness_.at(node, node)));
  for (int sweep = 0; sweep < relaxation_sweeps; ++sweep) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Vec3 unbalanced = forces_[nodes[i]] - stiffness_.row_times(nodes[i], displacements_);
      displacements_[nodes[i]] += compliances[i] * unbalanced;
    }
  }
}

bool Elasticity::is_attached(Index node) const {
  const auto elements = body_.graph.elements_at(node);
  return std::any_of(elements.begin(), elements.end(), [&](Index e) { return !removed_[e]; });
}

void Elasticity::remove(Index element) {
  if (removed_[element]) return;
  removed_[element] = 1;
  add_stiffness(element, stiffness_when_removed - 1);
  for (const Index node : body_.tetrahedra.elements[element]) {
    if (is_attached(node)) continue;
    masses_[node] = 0;
    forces_[node] = {};
  }
}

NodeVectors Elasticity::displacements() const {
  NodeVectors result = displacements_;
  if (held_) return result;
  NodeVectors momenta(result.size());
  for (std::size_t node = 0; node < result.size(); ++node) {
    momenta[node] = result[node] * masses_[node];
  }
  const NodeVectors rigid = rigid_part(body_.tetrahedra.nodes, masses_, momenta);
  for (std::size_t node = 0; node < result.size(); ++node) {
    if (masses_[node] > 0) result[node] -= rigid[node] / masses_[node];
  }
  return result;
}

Mat3 Elasticity::stress(Index element) const {
  Mat3 slope;
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const Index node = body_.tetrahedra.elements[element][corner];
    slope = slope + outer_product(displacements_[node], gradients_[element][corner]);
  }
  return (slope + transposed(slope)) * mu_ + scaled_identity(lambda_ * trace(slope));
}

NodeVectors Elasticity::contact_forces() const {
  NodeVectors forces = body_.forces;
  for (Index node = 0; node < count_of(forces); ++node) {
    if (!is_fixed(node)) continue;
    forces[node] = -body_.gravity * masses_[node];
    for (const Index element : body_.graph.elements_at(node)) {
      if (removed_[element]) continue;
      const Tetrahedron& nodes = body_.tetrahedra.elements[element];
      const auto corner = std::find(nodes.begin(), nodes.end(), node) - nodes.begin();
      forces[node] +=
          stress(element) * gradients_[element][corner] * body_.tetrahedra.volume(element);
    }
  }
  return forces;
}

}  // namespace shatter
