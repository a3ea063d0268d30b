#pragma once

#include <string>

#include "encode/animation.h"

namespace shatter {

/// The GLSL that every shader and adapter is built on. shaders/playback/pose.glsl lists what it
/// needs and offers. It is the same text for every dense and keyed texture that does not bend.
[[nodiscard]] std::string decoder_source(const Animation& animation);

/// The part of it that all encodings share.
[[nodiscard]] std::string_view pose_source();

/// `decoder` as it is if nothing bends, and otherwise with a shatterPose() that blends its poses.
[[nodiscard]] std::string with_blending(std::string decoder, const Animation& animation);

/// Complete GLSL ES 3.00 for the merged OBJ.
[[nodiscard]] std::string vertex_shader(const Animation& animation);

/// Lights what vertex_shader() puts out, with no set-up.
[[nodiscard]] std::string fragment_shader();

}  // namespace shatter
