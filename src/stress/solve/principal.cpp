#include "stress/solve/principal.h"

#include <Eigen/Eigenvalues>

namespace shatter {
namespace {

Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> decompose(const Mat3& tensor, int wanted) {
  const auto& [x, y, z] = tensor.rows;
  Eigen::Matrix3d matrix;
  matrix << x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(matrix, wanted);
  return solver;
}

}  // namespace

Principal greatest_principal(const Mat3& stress) {
  const auto solver = decompose(stress, Eigen::ComputeEigenvectors);
  const Eigen::Matrix3d& axes = solver.eigenvectors();
  const Vec3 direction{axes(0, 2), axes(1, 2), axes(2, 2)};
  return {solver.eigenvalues()[2],
          direction[max_axis(abs_each(direction))] < 0 ? -direction : direction};
}

double greatest_principal_stress(const Mat3& stress) {
  return decompose(stress, Eigen::EigenvaluesOnly).eigenvalues()[2];
}

}  // namespace shatter
