#pragma once

#include <string>

#include "base/output_file.h"
#include "base/value.h"
#include "physics/simulation.h"

namespace shatter {

/// Sets `unsettled` and `stragglers`, and `projectiles` and `colliders` if there are any.
void add_motion(Value& manifest, const Simulation& simulation);

/// NAME.events.json.
[[nodiscard]] OutputFiles event_files(const Simulation& simulation, const std::string& name);

/// NAME.hulls.obj at rest and NAME.hulls.final.obj at the last frame, with one object a hull.
[[nodiscard]] OutputFiles hull_files(const Simulation& simulation, int max_vertices,
                                     const std::string& name);

}  // namespace shatter
