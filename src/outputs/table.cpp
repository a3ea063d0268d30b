#include "outputs/table.h"

#include <algorithm>
#include <charconv>

#include "outputs/emitters.h"

namespace shatter {
namespace {

/// 2 for ".lod2.obj", and 0 for a file of the main mesh.
std::size_t level_in(std::string_view suffix) {
  constexpr std::string_view start = ".lod";
  std::size_t level = 0;
  if (suffix.starts_with(start))
    std::from_chars(suffix.data() + start.size(), suffix.data() + suffix.size(), level);
  return level;
}

}  // namespace

bool OutputKind::has(OutputTrait trait) const { return std::ranges::count(traits, trait) > 0; }

std::span<const OutputKind> output_table() {
  using enum AskedBy;
  using enum OutputTrait;
  using enum Producer;
  // clang-format off
  static const std::vector<OutputKind> table{
    {"obj", always, {bake}, {{"obj", ".obj"}, {"mtl", ".mtl"}}, emit_merged_obj, {}, {mesh_only}},
    {"lods", always, {bake},
     {{"lod1", ".lod1.obj"}, {"lod2", ".lod2.obj"}, {"lod3", ".lod3.obj"}, {"lod4", ".lod4.obj"},
      {"lod5", ".lod5.obj"}, {"lod6", ".lod6.obj"}},
     emit_lods, {}, {mesh_only}},
    {"texture", always, {bake},
     {{"texture", ".png"}, {"vertex_shader", ".vert"}, {"fragment_shader", ".frag"}},
     emit_playback},
    {"transforms", emit, {bake}, {{"transforms", ".transforms.csv"}}, emit_transforms},
    {"events", emit, {bake}, {{"events", ".events.json"}}, emit_events, {},
     {needs_impacts, reserved}},
    {"guides", emit, {bake}, {{"guides", ".guides.json"}}, emit_guides},
    {"hulls", emit, {bake}, {{"hulls", ".hulls.obj"}, {"hulls_final", ".hulls.final.obj"}},
     emit_hulls, {}, {reserved}},
    {"glb", emit, {bake}, {{"glb", ".glb"}}, emit_merged_glb, {}, {mesh_only}},
    {"lod_glbs", emit, {bake},
     {{"lod1_glb", ".lod1.glb"}, {"lod2_glb", ".lod2.glb"}, {"lod3_glb", ".lod3.glb"},
      {"lod4_glb", ".lod4.glb"}, {"lod5_glb", ".lod5.glb"}, {"lod6_glb", ".lod6.glb"}},
     emit_lod_glbs, {}, {mesh_only}},
    {"meshopt", emit, {bake}, {{"meshopt", ".meshopt.glb"}}, emit_compressed_glb, {}, {mesh_only}},
    {"final", emit, {bake}, {{"final", ".final.glb"}}, emit_final_glb},
    {"skinned", emit, {bake}, {{"skinned", ".skinned.glb"}}, emit_skinned_glb, {}, {reserved}},
    {"usd", emit, {bake}, {{"usd", ".usda"}, {"usd_image_", ".usda.textures/"}}, emit_usd},
    {"dust", emit, {bake},
     {{"dust", ".dust.csv"}, {"dust_buffer", ".dust.bin"}, {"dust_shader", ".dust.glsl"}},
     emit_dust, {}, {reserved}},

    {"three", target, {bake}, {{"three", ".three.js"}, {"three_types", ".three.d.ts"}}, emit_three},
    {"babylon", target, {bake},
     {{"babylon", ".babylon.js"}, {"babylon_types", ".babylon.d.ts"},
      {"babylon_node_material", ".babylon.nme.json"}},
     emit_babylon, {}, {reserved}},
    {"godot", target, {bake},
     {{"godot", ".gdshader"}, {"godot_script", ".gd"}, {"godot_scene", ".tscn"},
      {"godot_texture_settings", ".png.import"}, {"godot_mesh_settings", ".glb.import"},
      {"godot_meshopt_settings", ".meshopt.glb.import"},
      {"godot_lod1_settings", ".lod1.glb.import"}, {"godot_lod2_settings", ".lod2.glb.import"},
      {"godot_lod3_settings", ".lod3.glb.import"}, {"godot_lod4_settings", ".lod4.glb.import"},
      {"godot_lod5_settings", ".lod5.glb.import"}, {"godot_lod6_settings", ".lod6.glb.import"}},
     emit_godot, {"glb", "lod_glbs"}},
    {"unity", target, {bake},
     {{"unity", ".unity.hlsl"}, {"unity_prefab", ".shatter"}, {"unity_passes", ".unity.shader"},
      {"unity_package", ".unitypackage"}, {"unity_texture_settings", ".png.meta"}},
     emit_unity, {"glb", "lod_glbs"}},
    {"unreal", target, {bake}, {{"unreal", ".ush"}, {"unreal_script", ".unreal.py"}},
     emit_unreal, {"glb", "lod_glbs"}},

    {"html", emit, {bake, preview}, {{"html", ".html"}}, emit_html},
    {"gif", emit, {bake, preview}, {{"gif", ".gif"}}, emit_gif},
    {"sheet", emit, {bake, preview}, {{"sheet", ".sheet.png"}}, emit_sheet, {}, {reserved}},
    {"manifest", always, {bake}, {{"manifest", ".json"}}},

    {"obj", always, {fracture},
     {{"obj", ".shards.obj"}, {"mtl", ".shards.mtl"}, {"image_", ".shards.textures/"}},
     emit_shard_obj},
    {"glb", emit, {fracture}, {{"glb", ".shards.glb"}}, emit_shard_glb},
    {"guides", emit, {fracture}, {{"guides", ".shards.guides.json"}}, emit_guides},
    {"sheet", emit, {fracture}, {{"sheet", ".shards.sheet.png"}}, emit_sheet},
    {"manifest", always, {fracture}, {{"manifest", ".shards.json"}}},
  };
  // clang-format on
  return table;
}

OutputKinds outputs_of(Producer producer) {
  OutputKinds kinds;
  for (const OutputKind& kind : output_table()) {
    if (std::ranges::count(kind.producers, producer) > 0) kinds.push_back(&kind);
  }
  return kinds;
}

std::vector<std::string> output_choices(Producer producer, AskedBy asked_by) {
  std::vector<std::string> words;
  for (const OutputKind* kind : outputs_of(producer)) {
    if (kind->asked_by == asked_by) words.emplace_back(kind->key);
  }
  return words;
}

OutputKinds chosen_outputs(Producer producer, const OutputOptions& options) {
  const OutputKinds all = outputs_of(producer);
  OutputKinds chosen;
  std::vector<std::string_view> needed;
  for (std::size_t row = all.size(); row-- > 0;) {
    const OutputKind& kind = *all[row];
    const auto& asked = kind.asked_by == AskedBy::target ? options.targets : options.emit;
    if (kind.asked_by != AskedBy::always && std::ranges::count(asked, kind.key) == 0 &&
        std::ranges::count(needed, kind.key) == 0) {
      continue;
    }
    chosen.insert(chosen.begin(), &kind);
    needed.insert(needed.end(), kind.needs.begin(), kind.needs.end());
  }
  return chosen;
}

const OutputKind* find_output(const OutputKinds& kinds, std::string_view key) {
  const auto found = std::ranges::find(kinds, key, &OutputKind::key);
  return found == kinds.end() ? nullptr : *found;
}

std::vector<std::string> output_names(const OutputKinds& kinds, const std::string& stem,
                                      std::size_t level_count) {
  std::vector<std::string> names;
  for (const OutputKind* kind : kinds) {
    for (const OutputName& name : kind->names) {
      if (name.suffix.ends_with('/') || level_in(name.suffix) > level_count) continue;
      names.push_back(stem + std::string(name.suffix));
    }
  }
  return names;
}

std::string manifest_name(Producer producer, const std::string& stem) {
  return output_names({find_output(outputs_of(producer), "manifest")}, stem).front();
}

}  // namespace shatter
