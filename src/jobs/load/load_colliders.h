#pragma once

#include "base/warnings.h"
#include "physics/options.h"
#include "read/input_files.h"

namespace shatter {

/// Loads the mesh of each collider that has one. One that follows an animation gets keys, and if
/// its pieces move apart, each but the first becomes a collider at the end of the list.
void load_colliders(SimulationOptions& options, InputFiles& files, Warnings& warnings);

}  // namespace shatter
