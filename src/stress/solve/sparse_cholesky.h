#pragma once

#include <memory>
#include <span>

namespace shatter {

/// The factors of a sparse, symmetric, positive definite matrix.
class SparseCholesky {
 public:
  struct Entry {
    int row = 0, column = 0;
    double value = 0;
  };

  /// `lower` lists the entries on and below the diagonal.
  SparseCholesky(int size, std::span<const Entry> lower);
  ~SparseCholesky();
  SparseCholesky(const SparseCholesky&) = delete;
  SparseCholesky& operator=(const SparseCholesky&) = delete;

  /// Replaces a right-hand side with the solution.
  void solve(std::span<double> values) const;

 private:
  struct Factors;
  std::unique_ptr<Factors> factors_;
};

}  // namespace shatter
