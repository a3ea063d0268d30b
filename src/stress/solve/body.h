#pragma once

#include <optional>

#include "stress/solve/block_matrix.h"

namespace shatter {

/// Elements, with what holds them and what pushes them.
struct Body {
  Tetrahedra tetrahedra;
  ElementGraph graph;
  double element_size = 0;  ///< m

  Marks fixed;         ///< Per node.
  NodeVectors forces;  ///< N, per node; without the weight.
  Vec3 gravity;        ///< Zero unless the body bears its own weight.
};

/// Some elements of `whole`, in the order given, with their share of its supports and loads.
[[nodiscard]] Body part_of(const Body& whole, std::span<const Index> elements);

/// Three of `nodes` that lie far apart, or nothing if all are on one line.
[[nodiscard]] std::optional<Triangle> widest_tripod(const std::vector<Vec3>& positions,
                                                    std::span<const Index> nodes);

/// Whether the fixed nodes of a connected body keep it from both shifting and turning.
[[nodiscard]] bool is_held(const Body& body);

/// The forces on `positions` that add up to `force`, and to `torque` about their weighted centre,
/// and that would move masses of these `weights` rigidly.
[[nodiscard]] NodeVectors spread_load(const std::vector<Vec3>& positions,
                                      const std::vector<double>& weights, const Vec3& force,
                                      const Vec3& torque);

/// The part of `forces` that would move the masses rigidly. The rest is in balance.
[[nodiscard]] NodeVectors rigid_part(const std::vector<Vec3>& positions,
                                     const std::vector<double>& masses, const NodeVectors& forces);

}  // namespace shatter
