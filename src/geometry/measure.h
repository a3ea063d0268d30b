#pragma once

#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter {

struct MassProperties {
  double volume = 0;
  Vec3 centre;
  Mat3 inertia;  ///< About `centre`, at a density of 1.
};

/// Of the solid that a closed surface bounds. The volume is negative if the surface faces inward.
[[nodiscard]] MassProperties mass_properties(const Surface& closed);

/// Of a thin shell spread evenly over any surface.
[[nodiscard]] MassProperties shell_mass_properties(const Surface& surface, double thickness);

[[nodiscard]] double volume_of(const Surface& closed);
[[nodiscard]] double area_of(const Surface& surface);

/// Whether each edge is walked equally often in both directions.
[[nodiscard]] bool is_closed(const Surface& surface);

}  // namespace shatter
