#pragma once

#include <optional>

#include "stress/solve/body.h"
#include "stress/solve/principal.h"
#include "stress/solve/weak_spot.h"
#include "stress/stress.h"

namespace shatter {

/// An intact body under its loads.
struct StressField {
  Body body;
  NodeVectors displacements;  ///< m

  // Per element, in Pa.
  std::vector<Mat3> stresses;
  std::vector<Principal> principals;
  std::vector<double> tensions;  ///< As WeakSpotFinder judges them.

  WeakSpot weak_spot;

  [[nodiscard]] double max_displacement() const;

  /// The element with the greatest principal stress.
  [[nodiscard]] Index peak_element() const;
};

/// Solves each part of the body, to a relative error of about `tolerance`.
[[nodiscard]] StressField solve_body(Body body, const Substance& substance,
                                     double tolerance = 1e-10);

/// Meshes, loads and solves a whole model, with the elements that stress_cut() would use.
[[nodiscard]] StressField stress_field(const StressSubject& subject, const StressOptions& options,
                                       const Random& random, Warnings& warnings);

}  // namespace shatter
