#pragma once

#include "base/warnings.h"
#include "geometry/animated_model.h"
#include "read/animation_options.h"
#include "read/input_files.h"
#include "read/options.h"

namespace shatter {

/// For a table that counts frames, and for keys that fit no rate.
inline constexpr int usual_fps = 60;

/// Reads the pieces and the animations of a glTF or FBX file, or any mesh with a table of poses.
/// The result has at least one piece and one take, and its keys are finite; otherwise this throws
/// an input error that names the cause.
[[nodiscard]] AnimatedModel read_animation(InputFiles& files, const std::string& path,
                                           const ModelOptions& model,
                                           const AnimationOptions& options, Warnings& warnings);

}  // namespace shatter
