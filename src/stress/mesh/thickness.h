#pragma once

#include "geometry/search/surface_index.h"

namespace shatter {

/// How thick a solid is, measured straight inward from points spread evenly over its surface.
class ThicknessSurvey {
 public:
  struct Probe {
    double thickness = 0;
    Vec3 at;
  };

  explicit ThicknessSurvey(const SurfaceIndex& solid);

  /// The share of the surface under which the solid is thinner than `thickness`.
  [[nodiscard]] double share_below(double thickness) const;

  /// The probe that this share of the surface is thinner than.
  [[nodiscard]] const Probe& quantile(double share) const;

 private:
  std::vector<Probe> probes_;  ///< Thinnest first.
};

}  // namespace shatter
