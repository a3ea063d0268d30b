#pragma once

#include "stress/mesh/meshing.h"
#include "stress/solve/body.h"

namespace shatter {

/// Throws if the options and the subject put no load on anything. Cheap, so it comes before
/// meshing.
void require_load(const StressSubject& subject, const StressOptions& options);

/// The elements with the supports and loads on their nodes. For a whole model, this throws if a
/// region selects nothing or a part is left without support.
[[nodiscard]] Body loaded_body(const Meshing& meshing, const SurfaceIndex& solid,
                               const StressSubject& subject, const StressOptions& options);

}  // namespace shatter
