#pragma once

#include <optional>

#include "scene/substance.h"
#include "stress/solve/body.h"
#include "stress/solve/coarse_model.h"

namespace shatter {

/// Linear elasticity on one connected body of constant-strain tetrahedra, which must outlive it. A
/// body that is not held is balanced by its own inertia. Elements can be taken out, and each solve
/// starts from the one before.
class Elasticity {
 public:
  Elasticity(const Body& body, const Substance& substance);

  /// To a relative error of about `tolerance`; throws if that cannot be reached.
  void solve(double tolerance);

  /// The same, but it stops after `iterations`. Returns whether it got there.
  bool improve(double tolerance, int iterations);

  /// Solves roughly for `nodes` alone, with all others staying where they are.
  void relax(std::span<const Index> nodes);

  /// A node that loses its last element loses its load and mass too. What is left must be one
  /// connected part at the next solve.
  void remove(Index element);

  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] const Marks& removed() const { return removed_; }

  /// m. Those of a free body leave out its rigid motion.
  [[nodiscard]] NodeVectors displacements() const;

  /// Pa. Constant over the element.
  [[nodiscard]] Mat3 stress(Index element) const;

  /// N. What the loads and supports put on each node.
  [[nodiscard]] NodeVectors contact_forces() const;

 private:
  [[nodiscard]] bool is_fixed(Index node) const { return held_ && body_.fixed[node]; }
  [[nodiscard]] bool is_attached(Index node) const;
  void add_stiffness(Index element, double share);
  void tether_free_body();
  void gather_forces();

  const Body& body_;
  double lambda_, mu_;  ///< Lamé's constants.
  bool held_;
  std::vector<std::array<Vec3, 4>> gradients_;  ///< Of each element's shape functions.
  std::vector<double> masses_;
  Marks removed_;

  BlockMatrix stiffness_;
  NodeVectors forces_, displacements_;
  std::optional<CoarseModel> coarse_;
};

}  // namespace shatter
