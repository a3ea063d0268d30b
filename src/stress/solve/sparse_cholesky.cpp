#include "stress/solve/sparse_cholesky.h"

#include <Eigen/SparseCholesky>
#include <vector>

#include "shatter/error.h"

namespace shatter {

struct SparseCholesky::Factors {
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> ldlt;
};

SparseCholesky::SparseCholesky(int size, std::span<const Entry> lower)
    : factors_(std::make_unique<Factors>()) {
  std::vector<Eigen::Triplet<double>> triplets;
  triplets.reserve(lower.size());
  for (const Entry& entry : lower) triplets.emplace_back(entry.row, entry.column, entry.value);
  Eigen::SparseMatrix<double> matrix(size, size);
  matrix.setFromTriplets(triplets.begin(), triplets.end());
  factors_->ldlt.compute(matrix);
  if (factors_->ldlt.info() != Eigen::Success) {
    throw Error(ErrorKind::output, "the stiffness matrix is singular; try another element_size");
  }
}

SparseCholesky::~SparseCholesky() = default;

void SparseCholesky::solve(std::span<double> values) const {
  Eigen::Map<Eigen::VectorXd> vector(values.data(), static_cast<Eigen::Index>(values.size()));
  const Eigen::VectorXd solution = factors_->ldlt.solve(vector);
  vector = solution;
}

}  // namespace shatter
