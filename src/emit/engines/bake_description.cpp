#include "emit/engines/bake_description.h"

#include <cstring>
#include <set>

#include "base/json.h"
#include "base/left_out.h"
#include "base/paths.h"
#include "base/text.h"

namespace shatter {
namespace {

const Value& item_of(const Value& gltf, std::string_view list, const Value& index) {
  return gltf.at(list).at(static_cast<std::size_t>(index.integer()));
}

Value json_of_glb(std::string_view glb) {
  std::uint32_t length = 0;
  std::memcpy(&length, glb.substr(12).data(), sizeof length);
  return parse_json(glb.substr(20, length), "the GLB");
}

std::string_view wrap_word(Wrap wrap) {
  if (wrap == Wrap::clamp) return "clamp";
  return wrap == Wrap::mirror ? "mirror" : "repeat";
}

/// Finds the images of one material in the GLB.
struct MapList {
  const Value& gltf;
  std::set<std::string>& lost;
  Value maps = Value::list();

  /// `key` names the map in `owner`, a part of the GLB's material. False if it cannot be shown.
  bool add(std::string_view role, const TextureImage& map, const Value* owner,
           std::string_view key) {
    const Value* reference = owner != nullptr ? owner->find(key) : nullptr;
    if (reference == nullptr) return false;
    const Value* image = item_of(gltf, "textures", reference->at("index")).find("source");
    if (image == nullptr || map.uv_set > 1) {
      lost.insert(base_name(map.name));
      return false;
    }
    const Vec2 origin = map.transform({0, 0});
    const Vec2 along_u = map.transform({1, 0}) - origin;
    const Vec2 along_v = map.transform({0, 1}) - origin;
    maps.push_back(Value::table({{"role", role},
                                 {"view", item_of(gltf, "images", *image).at("bufferView")},
                                 {"u", Vec3{along_u.x, along_v.x, origin.x}},
                                 {"v", Vec3{along_u.y, along_v.y, origin.y}},
                                 {"uvSet", map.uv_set},
                                 {"wrapU", wrap_word(map.sampler.wrap_u)},
                                 {"wrapV", wrap_word(map.sampler.wrap_v)},
                                 {"nearest", map.sampler.nearest}}));
    return true;
  }
};

std::string_view alpha_word(const Material& material) {
  if (material.alpha() == AlphaMode::mask) return "mask";
  return material.is_see_through() ? "blend" : "opaque";
}

/// `json` is the material as the GLB has it.
Value look_of(const Material& material, const Value& json, MapList list, bool double_sided) {
  const Value* pbr = json.find("pbrMetallicRoughness");
  Color color = material.color;
  if (material.alpha() != AlphaMode::mask) color.a *= glass_opacity(material);
  Vec3f emission = material.emission;
  bool has_normals = false;
  list.add("Color", material.color_map, pbr, "baseColorTexture");
  if (material.unlit) {  // It is shown as black that glows.
    emission = {std::exchange(color.r, 0), std::exchange(color.g, 0), std::exchange(color.b, 0)};
    list.add("Emission", material.color_map, pbr, "baseColorTexture");
  } else {
    has_normals = list.add("Normal", material.normal_map, &json, "normalTexture");
    list.add("Finish", material.metallic_roughness_map, pbr, "metallicRoughnessTexture");
    list.add("Occlusion", material.occlusion_map, &json, "occlusionTexture");
    const bool has_map = list.add("Emission", material.emission_map, &json, "emissiveTexture");
    if (!has_map && !material.emission_map.name.empty()) emission = {};
  }
  if (const Value* extensions = json.find("extensions")) {
    for (const auto& [name, extension] : extensions->members()) {
      if (name != "KHR_materials_emissive_strength" && name != "KHR_materials_unlit" &&
          name != "KHR_materials_transmission") {
        list.lost.insert(name);
      }
    }
  }
  return Value::table({{"color", Value::list({color.r, color.g, color.b, color.a})},
                       {"emission", emission},
                       {"metallic", material.unlit ? 1.F : material.metallic},
                       {"roughness", material.roughness},
                       {"normalScale", has_normals ? material.normal_scale : 0.F},
                       {"occlusionStrength", material.occlusion_strength},
                       {"alpha", alpha_word(material)},
                       {"cutoff", material.alpha_cutoff},
                       {"doubleSided", double_sided || material.double_sided},
                       {"maps", std::move(list.maps)}});
}

}  // namespace

float glass_opacity(const Material& material) {
  constexpr float most_clear = 0.75F;  // Glass should not vanish.
  return 1 - most_clear * material.transmission;
}

Value bake_description(const AdapterSource& source, std::string_view engine, Warnings& warnings) {
  const Value gltf = json_of_glb(find_file(source.files, "glb")->bytes);
  std::set<std::string> lost;
  Value looks = Value::list();
  for (std::size_t slot = 0; slot < source.materials.size(); ++slot) {
    const Value& primitive = gltf.at("meshes").at(0).at("primitives").at(slot);
    looks.push_back(look_of(source.materials[slot],
                            item_of(gltf, "materials", primitive.at("material")), {gltf, lost},
                            source.double_sided));
  }
  if (!lost.empty()) {
    warnings.push_back(fmt::format("the materials for {} leave out {}", engine,
                                   named_few("feature", std::vector(lost.begin(), lost.end()))));
  }
  Value levels = Value::list();
  for (const AdapterLevel& level : source.lods)
    levels.push_back(Value::table({{"deviation", level.deviation}, {"looks", level.materials}}));
  return Value::table({{"version", 1},
                       {"variant", source.variant_suffix()},
                       {"duration", source.duration()},
                       {"boundsMin", source.bounds.min},
                       {"boundsMax", source.bounds.max},
                       {"lookupSet", source.lookup_set},
                       {"clips", clips_value(source.clips)},
                       {"levels", std::move(levels)},
                       {"looks", std::move(looks)}});
}

}  // namespace shatter
