#include "stress/solve/conjugate_gradients.h"

#include "base/cancellation.h"
#include "stress/solve/matrix_inverse.h"

namespace shatter {
namespace {

double inner_product(const NodeVectors& a, const NodeVectors& b) {
  double sum = 0;
  for (std::size_t node = 0; node < a.size(); ++node) sum += dot(a[node], b[node]);
  return sum;
}

/// A Gauss-Seidel sweep forward, the coarse model, and a sweep back, which makes it symmetric.
class Preconditioner {
 public:
  Preconditioner(const BlockMatrix& matrix, const CoarseModel& coarse)
      : matrix_(matrix), coarse_(coarse), unbalanced_(matrix.size()) {
    for (const Index entry : matrix.diagonal) compliances_.push_back(inverse(matrix.blocks[entry]));
  }

  /// Sets `x` to roughly the displacements that `forces` cause, and `product` to the forces that
  /// `x` really takes. Those fall out of the last sweep for half the price of a product.
  void apply(const NodeVectors& forces, NodeVectors& x, NodeVectors& product) {
    const BlockMatrix& m = matrix_;
    const auto left = [&](Index row, const NodeVectors& v) {
      return m.times(m.first[row], m.diagonal[row], v);
    };
    const auto right = [&](Index row) { return m.times(m.diagonal[row] + 1, m.first[row + 1], x); };

    for (Index row = 0; row < m.size(); ++row) {
      x[row] = compliances_[row] * (forces[row] - left(row, x));
    }
    for (Index row = 0; row < m.size(); ++row) unbalanced_[row] = -right(row);
    coarse_.add_response(unbalanced_, x);
    for (Index row = m.size(); row-- > 0;) {
      product[row] = forces[row] - left(row, x);
      x[row] = compliances_[row] * (product[row] - right(row));
    }
    for (Index row = 0; row < m.size(); ++row) product[row] += left(row, x);
  }

 private:
  const BlockMatrix& matrix_;
  const CoarseModel& coarse_;
  std::vector<Mat3> compliances_;
  NodeVectors unbalanced_;
};

}  // namespace

int solve_by_conjugate_gradients(const BlockMatrix& matrix, const CoarseModel& coarse,
                                 const NodeVectors& forces, double tolerance, int most,
                                 NodeVectors& displacements) {
  const Index size = matrix.size();
  if (inner_product(forces, forces) == 0) {
    displacements.assign(size, {});
    return 0;
  }
  Preconditioner preconditioner(matrix, coarse);
  NodeVectors residual(size), guess(size), guess_forces(size), step(size), step_forces(size);
  for (Index row = 0; row < size; ++row) {
    residual[row] = forces[row] - matrix.row_times(row, displacements);
  }

  double previous_error = 0;
  for (int iteration = 0; iteration < most; ++iteration) {
    throw_if_cancelled();
    preconditioner.apply(residual, guess, guess_forces);
    const double error = inner_product(residual, guess);
    if (!std::isfinite(error)) break;
    if (error <= tolerance * tolerance * std::abs(inner_product(forces, displacements))) {
      return iteration;
    }
    const double keep = iteration == 0 ? 0 : error / previous_error;
    previous_error = error;
    for (Index row = 0; row < size; ++row) {
      step[row] = guess[row] + keep * step[row];
      step_forces[row] = guess_forces[row] + keep * step_forces[row];
    }
    const double stride = error / inner_product(step, step_forces);
    for (Index row = 0; row < size; ++row) {
      displacements[row] += stride * step[row];
      residual[row] -= stride * step_forces[row];
    }
  }
  return most;
}

}  // namespace shatter
