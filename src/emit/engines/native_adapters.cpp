// Godot, Unity and Unreal. Only Godot's scene holds the bake's name; every other file finds the
// rest by its own path.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json.h"
#include "base/text.h"
#include "emit/engines/adapters.h"
#include "emit/engines/bake_description.h"
#include "emit/engines/shader_port.h"
#include "emit/engines/unity_package.h"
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
    return "func _playback(own_shader: Shader, own_texture: Texture2D) -> Array:\n"
           "\treturn [own_shader, own_texture]";
  }
  return fill_slots(engine_source("godot_unpack.gd"), {{"@DECODER@", decoder}});
}

std::string godot_glass(const AdapterSource& source) {
  std::vector<float> opacities;
  for (const Material& material : source.materials) opacities.push_back(glass_opacity(material));
  return fmt::format("{:.4f}", fmt::join(opacities, ", "));
}

std::string godot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' || c == '\\' ? "\\" : "") += c;
  return quoted + '"';
}

/// Its paths are relative, so it works from any folder.
std::string godot_scene(const AdapterSource& source) {
  std::string resources;
  const auto add = [&](std::string_view type, std::string_view key, std::string_view name) {
    resources += fmt::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type,
                             godot_string(fmt::format("./{}", name)), key);
  };
  add("Script", "godot_script", source.name + ".gd");
  add("Shader", "godot", source.name + ".gdshader");
  add("Texture2D", "texture", find_file(source.files, "texture")->name);
  add("PackedScene", "glb", find_file(source.files, "glb")->name);
  std::vector<std::string> levels;
  for (std::size_t level = 1; level <= source.lods.size(); ++level) {
    const std::string key = fmt::format("lod{}_glb", level);
    add("PackedScene", key, find_file(source.files, key)->name);
    levels.push_back(fmt::format("ExtResource(\"{}\")", key));
  }
  std::string node = source.name;
  for (char& c : node) {  // These have a meaning in the path of a node.
    if (std::string_view(".:@/\"%").find(c) != std::string_view::npos) c = '_';
  }
  return fill_slots(engine_source("godot.tscn"),
                    {{"@RESOURCES@", resources},
                     {"@NAME@", godot_string(node)},
                     {"@LEVELS@", fmt::format("{}", fmt::join(levels, ", "))}});
}

std::string unity_shader(const AdapterSource& source, const std::string& guid) {
  const auto part = [](std::string_view name) {
    return std::string(engine_source(fmt::format("unity/{}", name)));
  };
  const std::string light = part("built_in_light.hlsl");
  return fill_slots(
      part("main.shader"),
      {{"@ID@", guid},
       {"@DECODER@", hlsl_decoder(source)},
       {"@SURFACE@", part("surface.hlsl")},
       {"@UNIVERSAL@", part("universal.shader")},
       {"@BUILT_IN@",
        fill_slots(part("built_in.shader"), {{"@FORWARDBASE@", light}, {"@FORWARDADD@", light}})}});
}

/// Unreal runs one file, so the script's own modules take the place of their imports.
std::string unreal_script() {
  const auto part = [](std::string_view name) {
    const std::string_view text = engine_source(name);
    return std::string(text.substr(text.find("\nimport ") + 1)) + "\n\n";
  };
  std::string script(engine_source("unreal_script.py"));
  const std::size_t imports = script.find("from unreal_");
  return script.replace(
      imports, script.find("\n\n", imports) + 2 - imports,
      part("unreal_files.py") + part("unreal_nodes.py") + part("unreal_player.py"));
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
                                             {"@GLASS@", godot_glass(source)},
                                             {"@UNPACKING@", godot_unpacking(source)},
                                             {"@CORNER@", argument_list(source.bounds.min)},
                                             {"@EXTENT@", argument_list(source.bounds.extent())}});
  OutputFiles files{
      {.key = "godot", .bytes = shader},
      {.key = "godot_script", .bytes = script},
      {.key = "godot_scene", .bytes = godot_scene(source)},
      {.key = "godot_texture_settings", .bytes = std::string(engine_source("godot.png.import"))},
      {.key = "godot_mesh_settings", .bytes = std::string(engine_source("godot.glb.import"))}};
  for (std::size_t level = 1; level <= source.lods.size(); ++level) {
    files.push_back({.key = fmt::format("godot_lod{}_settings", level),
                     .bytes = std::string(engine_source("godot.glb.import"))});
  }
  if (find_file(source.files, "meshopt") != nullptr) {  // Godot would log that it cannot read it.
    files.push_back({.key = "godot_meshopt_settings", .bytes = "[remap]\n\nimporter=\"skip\"\n"});
  }
  return files;
}

OutputFiles unity_files(const AdapterSource& source, const std::string& identity,
                        Warnings& warnings) {
  const Vec3 centre = times_each(source.bounds.centre(), {-1, 1, 1});
  const std::string include = fill_slots(engine_source("unity.hlsl"),
                                         {{"@CLIPS@", hlsl_clips(source.clips)},
                                          {"@DURATION@", duration_text(source)},
                                          {"@LOOKUP_SET@", std::to_string(source.lookup_set)},
                                          {"@CENTRE@", argument_list(centre, "f")},
                                          {"@EXTENT@", argument_list(source.bounds.extent(), "f")},
                                          {"@DECODER@", hlsl_decoder(source)}});
  const std::string guid = unity_guid(source.name + identity);
  return {{.key = "unity", .bytes = include},
          {.key = "unity_prefab", .bytes = to_json(bake_description(source, "Unity", warnings))},
          {.key = "unity_passes", .bytes = unity_shader(source, guid)},
          {.key = "unity_package", .bytes = unity_package()},
          {.key = "unity_texture_settings",
           .bytes = fill_slots(engine_source("unity.png.meta"), {{"@GUID@", guid}})}};
}

OutputFiles unreal_files(const AdapterSource& source, Warnings& warnings) {
  const auto centimetres = [](const Vec3& v) {
    return argument_list(max_each({v.x, v.z, v.y}, {}) * 100);
  };
  const std::string include =
      fill_slots(engine_source("unreal.ush"), {{"@CLIPS@", hlsl_clips(source.clips)},
                                               {"@LOOKUP_SET@", std::to_string(source.lookup_set)},
                                               {"@DURATION@", duration_text(source)},
                                               {"@DECODER@", hlsl_decoder(source)}});
  const std::string script = fill_slots(
      unreal_script(), {{"@BAKE@", to_json(bake_description(source, "Unreal", warnings))},
                        {"@VARIANT@", source.variant_suffix()},
                        {"\"@BELOW@\"", centimetres(source.rest_bounds.min - source.bounds.min)},
                        {"\"@ABOVE@\"", centimetres(source.bounds.max - source.rest_bounds.max)}});
  return {{.key = "unreal", .bytes = include}, {.key = "unreal_script", .bytes = script}};
}

}  // namespace shatter
