#pragma once

#include <algorithm>

#include "physics/options.h"

namespace shatter {

/// What `seconds` of air drag, and the limit on speed, leave of a body's velocity. `area_over_mass`
/// is its mean cross-section in m^2 over its mass in kg.
[[nodiscard]] inline Vec3 slowed_by_air(const Vec3& velocity, double area_over_mass, double seconds,
                                        const SimulationOptions& options) {
  constexpr double air_density = 1.2;     // kg/m^3
  constexpr double drag_coefficient = 1;  // Of a tumbling, angular thing.
  const double speed = length(velocity);
  const double drag = options.air_drag * air_density * drag_coefficient * area_over_mass / 2;
  // This solves dv/dt = -drag v^2 exactly, so no step is too long.
  const double left =
      std::min(speed / (1 + drag * speed * seconds), options.max_speed.value_or(infinity));
  return left < speed ? velocity * (left / speed) : velocity;
}

}  // namespace shatter
