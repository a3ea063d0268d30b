#pragma once

#include <memory>

#include "stress/solve/block_matrix.h"
#include "stress/solve/sparse_cholesky.h"

namespace shatter {

/// A stiffness matrix reduced to the rigid motions of clumps of nodes, and factored.
/// It supplies the slow bending of a whole limb, which relaxation takes thousands of sweeps to
/// find. This is aggregation multigrid (Vanek, Mandel and Brezina, 1996) on two levels.
class CoarseModel {
 public:
  /// Nodes that the matrix joins to no other stay out of it.
  CoarseModel(const BlockMatrix& matrix, const std::vector<Vec3>& nodes, const ElementGraph& graph);

  /// Adds the clumps' response to `forces` to `displacements`.
  void add_response(const NodeVectors& forces, NodeVectors& displacements) const;

 private:
  std::vector<Index> clump_of_;
  Index clump_count_ = 0;
  std::vector<Vec3> arms_;  ///< From the centre of each node's clump.
  std::unique_ptr<SparseCholesky> factors_;
};

}  // namespace shatter
