#include "emit/gltf/gltf_materials.h"

#include <tiny_gltf.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "image/decode.h"
#include "image/formats.h"

namespace shatter {
namespace {

float unit_range(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

/// A PNG with only the chunks that hold pixels, since glTF forbids acting on gamma and colour
/// profiles. Empty if the file is cut short.
std::string bare_png(std::string_view png) {
  constexpr std::size_t signature_size = 8;
  std::string bare(png.substr(0, signature_size));
  png.remove_prefix(signature_size);
  while (png.size() >= 12) {
    std::size_t length = 0;
    for (const char byte : png.substr(0, 4)) length = length << 8 | static_cast<std::uint8_t>(byte);
    if (length + 12 > png.size()) break;
    const std::string_view type = png.substr(4, 4);
    if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" || type == "IEND") {
      bare += png.substr(0, length + 12);
    }
    if (type == "IEND") return bare;
    png.remove_prefix(length + 12);
  }
  return {};
}

/// The image as a PNG or a JPEG, which are all that plain glTF allows. Empty if it cannot be read.
std::string portable_image(std::string_view bytes) {
  if (image_format(bytes).extension == "png") return bare_png(bytes);
  if (image_format(bytes).extension == "jpg") return std::string(bytes);
  std::optional<Image> decoded = decode_image(bytes);
  return decoded ? to_png(*decoded) : "";
}

Value sampler_json(const Sampler& sampler) {
  if (sampler == Sampler{}) return {};
  const auto mode = [](Wrap wrap) {
    if (wrap == Wrap::clamp) return TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    return wrap == Wrap::mirror ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT
                                : TINYGLTF_TEXTURE_WRAP_REPEAT;
  };
  Value json = Value::table({{"wrapS", mode(sampler.wrap_u)}, {"wrapT", mode(sampler.wrap_v)}});
  if (sampler.nearest) json["magFilter"] = TINYGLTF_TEXTURE_FILTER_NEAREST;
  return json;
}

/// glTF's V runs down the image, and ours up.
Value transform_json(const UvTransform& transform) {
  const auto& [scale, angle, offset] = transform;
  Value json = Value::table({{"offset", Vec2{offset.x - std::sin(angle) * scale.y,
                                             1 - std::cos(angle) * scale.y - offset.y}},
                             {"scale", scale}});
  if (angle != 0) json["rotation"] = angle;
  return json;
}

/// For a material that did not come from a glTF file.
GltfMaterial spelt_as_gltf(const Material& from) {
  GltfMaterial to;
  Value& json = to.json;
  const auto add_map = [&](Value& owner, std::string_view key, const TextureImage& map) {
    if (map.bytes.empty()) return false;
    Value reference = Value::table({{"index", to.textures.size()}, {"texCoord", map.uv_set}});
    if (map.transform != UvTransform{}) {
      reference["extensions"]["KHR_texture_transform"] = transform_json(map.transform);
    }
    owner[key] = std::move(reference);
    to.textures.push_back(
        {.sampler = sampler_json(map.sampler), .images = {{"", map.name, map.bytes}}});
    return true;
  };
  const Color& color = from.color;
  Value pbr =
      Value::table({{"baseColorFactor", Value::list({unit_range(color.r), unit_range(color.g),
                                                     unit_range(color.b), unit_range(color.a)})},
                    {"metallicFactor", unit_range(from.metallic)},
                    {"roughnessFactor", unit_range(from.roughness)}});
  add_map(pbr, "baseColorTexture", from.color_map);
  add_map(pbr, "metallicRoughnessTexture", from.metallic_roughness_map);
  json["pbrMetallicRoughness"] = std::move(pbr);
  if (add_map(json, "normalTexture", from.normal_map) && from.normal_scale != 1) {
    json["normalTexture"]["scale"] = from.normal_scale;
  }
  if (add_map(json, "occlusionTexture", from.occlusion_map) && from.occlusion_strength != 1) {
    json["occlusionTexture"]["strength"] = unit_range(from.occlusion_strength);
  }
  // Without its map, a glow that was meant for a few spots would cover everything.
  const bool glows =
      add_map(json, "emissiveTexture", from.emission_map) || from.emission_map.name.empty();
  const Vec3f glow = glows ? from.emission : Vec3f{};
  const float strength = std::max({glow.x, glow.y, glow.z, 1.0F});
  if (glow != Vec3f{}) {
    json["emissiveFactor"] = Vec3f{unit_range(glow.x / strength), unit_range(glow.y / strength),
                                   unit_range(glow.z / strength)};
  }
  if (from.alpha() != AlphaMode::opaque) {
    json["alphaMode"] = from.alpha() == AlphaMode::mask ? "MASK" : "BLEND";
  }
  if (from.alpha() == AlphaMode::mask) json["alphaCutoff"] = from.alpha_cutoff;
  if (from.double_sided) json["doubleSided"] = true;
  if (strength > 1) {
    json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
  }
  if (from.transmission > 0) {
    json["extensions"]["KHR_materials_transmission"]["transmissionFactor"] =
        unit_range(from.transmission);
  }
  if (from.unlit) json["extensions"]["KHR_materials_unlit"] = Value::table();
  return to;
}

void collect_extensions(const Value& json, std::set<std::string>& names) {
  if (json.is(Value::Kind::list)) {
    for (const Value& item : json.items()) collect_extensions(item, names);
  }
  if (!json.is(Value::Kind::table)) return;
  for (const auto& [key, value] : json.members()) {
    if (key == "extras") continue;
    if (key == "extensions" && value.is(Value::Kind::table)) {
      for (const auto& [name, extension] : value.members()) names.insert(name);
    }
    collect_extensions(value, names);
  }
}

}  // namespace

int GltfMaterialList::find_or_add(std::string_view list, Value item) {
  Value::List& items = json_[list].items();
  const auto place = static_cast<int>(std::ranges::find(items, item) - items.begin());
  if (place == std::ssize(items)) items.push_back(std::move(item));
  return place;
}

int GltfMaterialList::image(const GltfImage& image) {
  if (image.bytes.empty()) return -1;
  const bool is_plain = image.extension.empty() || image_format(image.bytes).mime_type.empty();
  const auto [entry, is_new] = images_.try_emplace({is_plain, image.bytes}, -1);
  if (!is_new) return entry->second;

  std::string bytes = is_plain ? portable_image(image.bytes) : std::string(image.bytes.view());
  if (bytes.empty()) {
    std::string warning = fmt::format(
        "the GLB leaves out the texture {}, which is damaged or of an unknown format; save it as "
        "PNG or JPEG",
        excerpt(base_name(image.name)));
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(std::move(warning));
    return -1;
  }
  Value json =
      Value::table({{"name", stem_of(image.name)}, {"mimeType", image_format(bytes).mime_type}});
  json["bufferView"] = add_view_(std::move(bytes));
  return entry->second = find_or_add("images", std::move(json));
}

int GltfMaterialList::texture(const GltfTexture& texture) {
  Value json = texture.json;
  std::vector<std::string> offered_by;
  for (const GltfImage& choice : texture.images) {
    const int index = image(choice);
    if (index < 0) continue;
    (choice.extension.empty() ? json : json["extensions"][choice.extension])["source"] = index;
    offered_by.push_back(choice.extension);
  }
  if (offered_by.empty()) return -1;
  if (json.find("source") == nullptr) required_.insert(offered_by.front());
  collect_extensions(json, used_);
  if (texture.sampler.is(Value::Kind::table)) {
    json["sampler"] = find_or_add("samplers", texture.sampler);
    collect_extensions(texture.sampler, used_);
  }
  return find_or_add("textures", std::move(json));
}

int GltfMaterialList::add(const Material& material, bool double_sided,
                          const std::vector<int>& uv_slots) {
  GltfMaterial gltf = material.gltf ? *material.gltf : spelt_as_gltf(material);
  Value& json = gltf.json;
  json["name"] = decode_text(material.name);
  if (double_sided) json["doubleSided"] = true;
  visit_texture_references(json, [&](std::string_view /*key*/, Value& reference) {
    const int index =
        texture(gltf.textures[static_cast<std::size_t>(reference.at("index").integer())]);
    const Value* given = reference.find("texCoord");
    const std::size_t set = given != nullptr ? static_cast<std::size_t>(given->integer()) : 0;
    reference["index"] = index;
    reference.erase("texCoord");
    if (set > 0 && set < uv_slots.size()) reference["texCoord"] = uv_slots[set];
    return index >= 0;
  });
  std::set<std::string> own;
  collect_extensions(json, own);
  for (const auto& [name, data] : gltf.shared.members()) {
    json_["extensions"][name] = data;
    collect_extensions(data, own);
  }
  for (const std::string& name : gltf.required) {
    if (own.contains(name)) required_.insert(name);
  }
  used_.merge(own);
  json_["materials"].push_back(std::move(json));
  return static_cast<int>(json_["materials"].items().size()) - 1;
}

}  // namespace shatter
