#pragma once

#include "stress/solve/coarse_model.h"

namespace shatter {

/// Improves `displacements` until `matrix` times them is `forces`, to a relative error of about
/// `tolerance` in the energy norm. Returns the number of iterations, which is `most` if it did not
/// get there. `coarse` may have been made from an earlier state of the matrix: that costs
/// iterations, but no accuracy.
int solve_by_conjugate_gradients(const BlockMatrix& matrix, const CoarseModel& coarse,
                                 const NodeVectors& forces, double tolerance, int most,
                                 NodeVectors& displacements);

}  // namespace shatter
