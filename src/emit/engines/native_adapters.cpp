// Godot, Unity and Unreal. None of their files holds the bake's name: each finds the others by its
// own path.

#include <fmt/format.h>

#include "base/hash.h"
#include "emit/engines/adapters.h"
#include "emit/engines/shader_port.h"
#include "encode/shader_source.h"

namespace shatter {
namespace {

/// "x, y, z", each followed by `suffix`.
std::string argument_list(const Vec3& v, std::string_view suffix = "") {
  return fmt::format("{1:.9g}{0}, {2:.9g}{0}, {3:.9g}{0}", suffix, v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

std::string duration_text(const AdapterSource& source) {
  return fmt::format("{:.6f}", source.duration());
}

std::string hlsl_decoder(const AdapterSource& source) {
  const std::string glsl = with_texture_parameter(without_comments(source.decoder()), "Texture2D");
  return fill_slots(engine_source("texels.hlsl"), {{"@DECODER@", to_hlsl(glsl)}});
}

std::string godot_lods(const AdapterSource& source) {
  std::string text = "[";
  for (const AdapterLevel& level : source.lods) {
    text += fmt::format("\n\t{{\"deviation\": {:.6e}, \"surfaces\": [{}]}},", level.deviation,
                        fmt::join(level.materials, ", "));
  }
  return text + (source.lods.empty() ? "]" : "\n]");
}

/// Godot's importer puts the UV sets from 2 to 7 in pairs, and drops any more.
std::string godot_attribute(int uv_set) {
  if (uv_set > 7) uv_set = 2;
  return fmt::format("CUSTOM{}.{}", uv_set / 2 - 1, uv_set % 2 == 0 ? "xy" : "zw");
}

std::string godot_unpacking(const AdapterSource& source) {
  const std::string decoder = without_comments(source.unpacked_decoder());
  if (decoder.empty()) {
    return "func _playback(shader: Shader, texture: Texture2D) -> Array:\n"
           "\treturn [shader, texture]";
  }
  return fill_slots(engine_source("godot_unpack.gd"), {{"@DECODER@", decoder}});
}

}  // namespace

std::string AdapterSource::variant_suffix() const {
  return name.substr(find_file(files, "obj")->name.size() - std::string_view(".obj").size());
}

std::string AdapterSource::decoder() const {
  return decoder_source(animation) + "\n" + std::string(engine_source("lookup.glsl"));
}

std::string AdapterSource::unpacked_decoder() const {
  if (animation.encoding != Encoding::dense && animation.encoding != Encoding::keyed) return "";
  return fmt::format("{}{}{}", pose_source(),
                     with_blending(std::string(engine_source("unpacked.glsl")), animation),
                     engine_source("lookup.glsl"));
}

OutputFiles godot_files(const AdapterSource& source) {
  const std::string shader =
      fill_slots(engine_source("godot.gdshader"),
                 {{"@CULLING@", source.double_sided ? "cull_disabled" : "cull_back"},
                  {"@LOOKUP@", godot_attribute(source.lookup_set)},
                  {"@DECODER@", source.decoder()}});
  const std::string script =
      fill_slots(engine_source("godot.gd"), {{"@DURATION@", duration_text(source)},
                                             {"@CLIPS@", gdscript_clips(source.clips)},
                                             {"@VARIANT@", source.variant_suffix()},
                                             {"@LODS@", godot_lods(source)},
                                             {"@UNPACKING@", godot_unpacking(source)},
                                             {"@CORNER@", argument_list(source.bounds.min)},
                                             {"@EXTENT@", argument_list(source.bounds.extent())}});
  OutputFiles files{
      {.key = "godot", .bytes = shader},
      {.key = "godot_script", .bytes = script},
      {.key = "godot_texture_settings", .bytes = std::string(engine_source("godot.png.import"))},
      {.key = "godot_mesh_settings", .bytes = std::string(engine_source("godot.glb.import"))}};
  for (std::size_t level = 1; level <= source.lods.size(); ++level) {
    files.push_back({.key = fmt::format("godot_lod{}_settings", level),
                     .bytes = std::string(engine_source("godot.glb.import"))});
  }
  return files;
}

OutputFiles unity_files(const AdapterSource& source) {
  const Vec3 centre = times_each(source.bounds.centre(), {-1, 1, 1});
  const std::string include = fill_slots(engine_source("unity.hlsl"),
                                         {{"@CLIPS@", hlsl_clips(source.clips)},
                                          {"@DURATION@", duration_text(source)},
                                          {"@LOOKUP_SET@", std::to_string(source.lookup_set)},
                                          {"@CENTRE@", argument_list(centre, "f")},
                                          {"@EXTENT@", argument_list(source.bounds.extent(), "f")},
                                          {"@DECODER@", hlsl_decoder(source)}});
  // From the name alone, so that materials still find the texture after a new bake.
  const std::string guid = hash_of("shatter " + source.name) + hash_of(source.name + ".png");
  return {{.key = "unity", .bytes = include},
          {.key = "unity_texture_settings",
           .bytes = fill_slots(engine_source("unity.png.meta"), {{"@GUID@", guid}})}};
}

OutputFiles unreal_files(const AdapterSource& source) {
  const auto centimetres = [](const Vec3& v) {
    return argument_list(max_each({v.x, v.z, v.y}, {}) * 100);
  };
  const std::string include =
      fill_slots(engine_source("unreal.ush"), {{"@CLIPS@", hlsl_clips(source.clips)},
                                               {"@LOOKUP_SET@", std::to_string(source.lookup_set)},
                                               {"@DURATION@", duration_text(source)},
                                               {"@DECODER@", hlsl_decoder(source)}});
  const std::string script =
      fill_slots(engine_source("unreal.py.in"),
                 {{"@VARIANT@", source.variant_suffix()},
                  {"@BELOW@", centimetres(source.rest_bounds.min - source.bounds.min)},
                  {"@ABOVE@", centimetres(source.bounds.max - source.rest_bounds.max)}});
  return {{.key = "unreal", .bytes = include}, {.key = "unreal_script", .bytes = script}};
}

}  // namespace shatter
