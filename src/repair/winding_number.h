#pragma once

#include <vector>

#include "geometry/search/surface_index.h"

namespace shatter {

/// The generalized winding number of any surface: 1 deep inside it, 0 far outside, and a half
/// across the mouth of a hole. Distant triangles are summed as dipoles, which is good to a few
/// hundredths (Barill et al., "Fast winding numbers for soups and clouds").
class WindingNumber {
 public:
  /// The index must outlive it.
  explicit WindingNumber(const SurfaceIndex& index);

  [[nodiscard]] double at(const Vec3& point) const;

 private:
  /// The triangles of one node of the hierarchy.
  struct Dipole {
    Vec3 centre, area_vector;
    double area = 0;
    double near_squared = 0;  ///< Within this distance, they must be summed one by one.
  };

  const SurfaceIndex* index_;
  std::vector<Dipole> dipoles_;
};

}  // namespace shatter
