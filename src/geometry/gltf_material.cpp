#include "geometry/gltf_material.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace shatter {
namespace {

bool is_texture_reference(std::string_view key, const Value& value) {
  const Value* index = value.find("index");
  if (index == nullptr || !index->is_numeric()) return false;
  if (lower_case(key).find("texture") != std::string::npos) return true;
  constexpr std::array<std::string_view, 6> usual = {"index",    "texCoord",   "scale",
                                                     "strength", "extensions", "extras"};
  return std::ranges::all_of(value.members(), [&](const Value::Member& member) {
    return std::ranges::count(usual, member.first) > 0;
  });
}

const Value* extension_in(const Material& material, std::string_view name) {
  const Value* extensions = material.gltf ? material.gltf->json.find("extensions") : nullptr;
  return extensions != nullptr ? extensions->find(name) : nullptr;
}

}  // namespace

void visit_texture_references(Value& json,
                              const std::function<bool(std::string_view, Value&)>& visit) {
  const auto is_removed = [&](std::string_view key, Value& value) {
    if (key == "extras") return false;
    if (key == "extensions" && value.is(Value::Kind::table)) {
      // An extension may hold references, but is never one itself.
      for (auto& [name, extension] : value.members()) visit_texture_references(extension, visit);
      return false;
    }
    if (is_texture_reference(key, value)) return !visit(key, value);
    visit_texture_references(value, visit);
    return false;
  };
  if (json.is(Value::Kind::list)) {
    Value::List& items = json.items();
    for (auto item = items.begin(); item != items.end();) {
      item = is_removed("", *item) ? items.erase(item) : item + 1;
    }
  } else if (json.is(Value::Kind::table)) {
    Value::Table& members = json.members();
    for (auto member = members.begin(); member != members.end();) {
      member = is_removed(member->first, member->second) ? members.erase(member) : member + 1;
    }
  }
}

bool uses_tangents(const Material& material) {
  if (!material.normal_map.name.empty()) return true;
  if (!material.gltf) return false;
  bool found = extension_in(material, "KHR_materials_anisotropy") != nullptr;
  Value json = material.gltf->json;
  visit_texture_references(json, [&](std::string_view key, Value& /*reference*/) {
    found |= lower_case(key).find("normal") != std::string::npos;
    return true;
  });
  return found;
}

bool has_lengths(const Material& material) {
  const Value* volume = extension_in(material, "KHR_materials_volume");
  return volume != nullptr && volume->is(Value::Kind::table);
}

void scale_lengths(Material& material, double mesh_scale, double world_scale) {
  if (!has_lengths(material) || (mesh_scale == 1 && world_scale == 1)) return;
  GltfMaterial scaled = *material.gltf;
  for (auto& [key, length] : scaled.json["extensions"]["KHR_materials_volume"].members()) {
    if (!length.is_numeric()) continue;
    if (key == "thicknessFactor") length = length.number() * mesh_scale;
    if (key == "attenuationDistance") length = length.number() * world_scale;
  }
  material.gltf = std::make_shared<const GltfMaterial>(std::move(scaled));
}

}  // namespace shatter
