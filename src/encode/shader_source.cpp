#include "encode/shader_source.h"

#include <fmt/core.h>

#include "encode/blend_table.h"
#include "encode/classic.h"
#include "encode/direct_layout.h"
#include "encode/player.h"
#include "encode/words.h"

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

std::string direct_constants(const Animation& animation) {
  const direct::TextureLayout layout = direct::read_header(animation.image);
  std::string text;
  const auto add = [&](std::string_view type, std::string_view name, const auto& value) {
    text += fmt::format("const {} SHATTER_{} = {};\n", type, name, value);
  };
  const auto real = [](double number) { return fmt::format("{:.9e}", number); };
  add("int", "SHARD_COUNT", layout.shard_count);
  add("int", "FRAME_COUNT", layout.frame_count);
  add("int", "FPS", layout.fps);
  add("int", "FIRST_FRAME", layout.first_frame);
  add("int", "STORED_FRAMES", layout.stored_frames);
  add("int", "WIDTH", layout.width());
  add("int", "HEIGHT", layout.height());
  add("int", "ROW_BITS", layout.row_bits);
  add("int", "TABLE_ROWS", layout.table_rows());
  add("int", "PLANE_ROWS", layout.plane_rows());
  add("int", "BYTES", layout.bytes);
  add("int", "PIVOTS", direct::header_size);
  add("int", "CRACKS", layout.crack_count > 0 ? layout.cracks_at() : 0);
  add("bool", "CHUNKS", layout.chunks);
  add("bool", "SCALES", layout.scales);
  add("float", "POSITION_STEP", real(layout.position_step));
  add("float", "ROTATION_STEP", real(1.0 / ((1 << layout.rotation_bits()) - 1)));
  add("float", "CELL", real(layout.cell));
  add("vec3", "CORNER", glsl_vector(to_double(layout.corner)));
  add("vec3", "MARKER", glsl_vector(channels_of(layout.marker())));
  return text;
}

}  // namespace

std::string decoder_source(const Animation& animation) {
  std::string own;
  if (animation.encoding == Encoding::direct) {
    own = fmt::format("{}\n{}", direct_constants(animation), playback_shader("direct.glsl"));
  } else if (animation.encoding == Encoding::classic) {
    own = fmt::format("{}\n{}", classic_constants(animation), playback_shader("classic.glsl"));
  } else {
    own = fmt::format("const int SHATTER_LAYOUT = {};\n\n{}",
                      Player(animation).bends() ? bending_version : packed::version,
                      playback_shader("packed.glsl"));
  }
  return fmt::format("{}\n{}", pose_source(), with_blending(std::move(own), animation));
}

std::string with_blending(std::string decoder, const Animation& animation) {
  const Player player(animation);
  if (!player.bends()) return decoder;
  constexpr std::string_view rigid = "shatterPose(";
  decoder.replace(decoder.find(rigid), rigid.size(), "shatterShardPose(");
  return fmt::format("{}\nconst int SHATTER_FIRST_BLEND = {};\n\n{}", decoder, player.first_blend(),
                     playback_shader("blend.glsl"));
}

std::string_view pose_source() { return playback_shader("pose.glsl"); }

std::string vertex_shader(const Animation& animation) {
  constexpr std::string_view slot = "#include <decoder>\n";
  std::string source(playback_shader("default.vert"));
  return source.replace(source.find(slot), slot.size(), decoder_source(animation));
}

std::string fragment_shader() { return std::string(playback_shader("default.frag")); }

}  // namespace shatter
