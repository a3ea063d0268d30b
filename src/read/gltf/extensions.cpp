#include "read/gltf/extensions.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/left_out.h"
#include "read/gltf/gltf_json.h"

namespace shatter {
namespace {

/// Those that say how meshes are stored or placed, and are spent once the file is read.
constexpr auto applied_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_mesh_manifold", "EXT_meshopt_compression",
     "KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_meshopt_compression",
     "KHR_node_visibility", "MSFT_lod"});

/// Those that a file may require, because a GLB passes them on with its materials.
constexpr auto material_extensions = std::to_array<std::string_view>(
    {"EXT_texture_avif", "EXT_texture_webp", "KHR_materials_anisotropy", "KHR_materials_clearcoat",
     "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
     "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular",
     "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_volume",
     "KHR_materials_volume_scatter", "KHR_texture_basisu", "KHR_texture_transform",
     "MSFT_texture_dds"});

/// Those that a file may require, because its meshes are the same without them.
constexpr auto scene_extensions = std::to_array<std::string_view>(
    {"EXT_lights_ies", "EXT_lights_image_based", "KHR_animation_pointer", "KHR_interactivity",
     "KHR_lights_punctual", "KHR_materials_variants", "KHR_node_hoverability",
     "KHR_node_selectability", "KHR_xmp", "KHR_xmp_json_ld"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

void add_extension_names(const Value& json, std::set<std::string>& names) {
  for (const auto& [name, value] : members_in(json, "extensions")) names.insert(name);
}

}  // namespace

void refuse_unknown_extensions(const Value& json, const FileLine& where) {
  std::vector<std::string> unknown;
  for (const Value& name : items_in(json, "extensionsRequired")) {
    if (name.is(Value::Kind::text) && !is_among(applied_extensions, name.text()) &&
        !is_among(material_extensions, name.text()) && !is_among(scene_extensions, name.text())) {
      unknown.push_back(name.text());
    }
  }
  if (unknown.empty()) return;
  where.fail("it requires {}, which shatter cannot read; export it without",
             named_few("glTF extension", unknown));
}

void note_unused_features(const Value& json, std::string_view path, Warnings& warnings) {
  std::set<std::string> names;
  add_extension_names(json, names);
  for (const char* list : {"scenes", "nodes", "meshes", "skins"}) {
    for (const Value& item : items_in(json, list)) {
      add_extension_names(item, names);
      for (const Value& primitive : items_in(item, "primitives")) {
        add_extension_names(primitive, names);
      }
    }
  }
  // What a material's extension keeps at the top of the file goes with the material.
  for (const Value& material : items_in(json, "materials")) {
    for (const auto& [name, value] : members_in(material, "extensions")) names.erase(name);
  }
  for (const Value& node : items_in(json, "nodes")) {
    for (const auto& [name, accessor] :
         members_in(extension_in(node, "EXT_mesh_gpu_instancing"), "attributes")) {
      if (name.starts_with('_'))
        note_left_out(warnings, path, fmt::format("the attribute {}", excerpt(name)));
    }
  }
  if (!items_in(json, "cameras").empty()) note_left_out(warnings, path, "its cameras");
  if (names.erase("KHR_lights_punctual") > 0) {
    note_left_out(warnings, path, "its lights (KHR_lights_punctual)");
  }
  if (names.erase("KHR_materials_variants") > 0) {
    note_left_out(warnings, path, "its other sets of materials (KHR_materials_variants)");
  }
  std::erase_if(names, [](const std::string& name) { return is_among(applied_extensions, name); });
  if (names.empty()) return;
  note_left_out(warnings, path, named_few("extension", std::vector(names.begin(), names.end())));
}

}  // namespace shatter
