#include "encode/shader_source.h"

#include <fmt/core.h>

#include "encode/classic.h"

namespace shatter {

/// A file of shaders/playback, embedded by the build.
std::string_view playback_shader(std::string_view path);

namespace {

std::string glsl_vector(const Vec3& v) {
  return fmt::format("vec3({:.9e}, {:.9e}, {:.9e})", v.x, v.y, v.z);
}

std::string classic_constants(const Animation& animation) {
  const std::uint8_t* first = classic_texel(animation.image, 0, 0);
  return fmt::format(
      "const int SHATTER_SHARD_COUNT = {};\n"
      "const int SHATTER_FRAME_COUNT = {};\n"
      "const int SHATTER_FPS = {};\n"
      "const int SHATTER_FIRST_TEXEL = {};\n"
      "const vec3 SHATTER_BOX_MIN = {};\n"
      "const vec3 SHATTER_BOX_MAX = {};\n",
      animation.shard_count, animation.frame_count, animation.fps,
      first[0] | first[1] << 8 | first[2] << 16, glsl_vector(animation.position_box.min),
      glsl_vector(animation.position_box.max));
}

}  // namespace

std::string decoder_source(const Animation& animation) {
  if (animation.encoding != Encoding::classic) {
    return fmt::format("{}\n{}", playback_shader("pose.glsl"), playback_shader("packed.glsl"));
  }
  return fmt::format("{}\n{}\n{}", playback_shader("pose.glsl"), classic_constants(animation),
                     playback_shader("classic.glsl"));
}

std::string vertex_shader(const Animation& animation) {
  constexpr std::string_view slot = "#include <decoder>\n";
  std::string source(playback_shader("default.vert"));
  return source.replace(source.find(slot), slot.size(), decoder_source(animation));
}

std::string fragment_shader() { return std::string(playback_shader("default.frag")); }

}  // namespace shatter
