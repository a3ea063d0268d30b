#pragma once

#include "stress/solve/elasticity.h"

namespace shatter {

/// Where a crack would start.
struct WeakSpot {
  Index element = no_index;  ///< None if nothing is in tension.
  double stress = 0;         ///< Pa
  Vec3 direction;            ///< Of the tension; the crack's normal.
};

/// Judges the stress as a crack would feel it. Single elements are noisy, so it averages around
/// each node. And the stress beside a load or a support only tells how finely that was meshed, so
/// it takes off what the forces within a few elements would cause on their own.
class WeakSpotFinder {
 public:
  /// `solved` must outlive it, and may be solved again.
  explicit WeakSpotFinder(const Elasticity& solved);

  /// Pa, per element; never below zero.
  [[nodiscard]] std::vector<double> tensions() const { return element_means(node_tensions()); }

  [[nodiscard]] WeakSpot find() const;

 private:
  [[nodiscard]] std::vector<double> node_tensions() const;
  [[nodiscard]] std::vector<double> element_means(const std::vector<double>& at_nodes) const;

  const Elasticity& solved_;
  std::vector<double> discounts_;  ///< Pa, per node.
};

}  // namespace shatter
