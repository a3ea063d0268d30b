// The part of a glTF material that OBJ files and previews can show.

#include <algorithm>

#include "geometry/srgb.h"
#include "image/decode.h"
#include "image/formats.h"
#include "read/gltf/materials.h"

namespace shatter {
namespace {

float as_fraction(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

float as_factor(double value) { return static_cast<float>(std::clamp(value, -1e9, 1e9)); }

Wrap wrap_in(const Value& sampler, std::string_view key) {
  const double mode = number_in(sampler, key, 0);
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

/// glTF's V runs down the image, and ours up.
UvTransform transform_in(const Value& reference) {
  const Value& json = extension_in(reference, "KHR_texture_transform");
  const Vec2 scale{number_in(json, "scale", 0, 1), number_in(json, "scale", 1, 1)};
  const double angle = number_in(json, "rotation", 0);
  return {scale,
          angle,
          {number_in(json, "offset", 0, 0) + std::sin(angle) * scale.y,
           1 - std::cos(angle) * scale.y - number_in(json, "offset", 1, 0)}};
}

TextureImage map_of(const GltfMaterial& material, const Value& reference) {
  const std::size_t index = size_in(reference, "index");
  if (index >= material.textures.size()) return {};
  const GltfTexture& texture = material.textures[index];
  const auto readable = std::ranges::find_if(texture.images, [](const GltfImage& image) {
    return !image.bytes.empty() && !image_format(image.bytes).needs_player;
  });
  const GltfImage& image = readable != texture.images.end() ? *readable : texture.images.front();
  return {image.name,
          image.bytes,
          static_cast<Index>(size_in(reference, "texCoord", 0)),
          transform_in(reference),
          {wrap_in(texture.sampler, "wrapS"), wrap_in(texture.sampler, "wrapT"),
           number_in(texture.sampler, "magFilter", 0) == TINYGLTF_TEXTURE_FILTER_NEAREST}};
}

/// Roughness in green, from glossiness in alpha.
std::string roughness_from_gloss(Image image, double glossiness) {
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    const std::uint8_t roughness = to_byte(1 - glossiness * image.rgba[at + 3] / 255);
    std::fill_n(&image.rgba[at], 4, 255);
    image.rgba[at + 1] = roughness;
  }
  return to_png(image);
}

}  // namespace

void summarize(const GltfMaterial& gltf, Material& material) {
  const Value& json = gltf.json;
  const Value& pbr = member_of(json, "pbrMetallicRoughness");
  const std::string_view mode = text_in(json, "alphaMode");
  if (mode == "MASK") material.alpha_mode = AlphaMode::mask;
  if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
  material.alpha_cutoff = as_factor(number_in(json, "alphaCutoff", 0.5));
  material.double_sided = member_of(json, "doubleSided") == Value(true);
  material.unlit = !extension_in(json, "KHR_materials_unlit").is_null();

  const auto color = [&](std::size_t k) {
    return as_fraction(number_in(pbr, "baseColorFactor", k, 1));
  };
  material.color = {color(0), color(1), color(2),
                    material.alpha_mode == AlphaMode::opaque ? 1 : color(3)};
  const double strength =
      number_in(extension_in(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
  const auto glow = [&](std::size_t k) {
    return as_fraction(number_in(json, "emissiveFactor", k, 0)) *
           as_factor(std::max(strength, 0.0));
  };
  material.emission = {glow(0), glow(1), glow(2)};
  material.metallic = as_fraction(number_in(pbr, "metallicFactor", 1));
  material.roughness = as_fraction(number_in(pbr, "roughnessFactor", 1));
  material.transmission = as_fraction(
      number_in(extension_in(json, "KHR_materials_transmission"), "transmissionFactor", 0));

  material.color_map = map_of(gltf, member_of(pbr, "baseColorTexture"));
  material.metallic_roughness_map = map_of(gltf, member_of(pbr, "metallicRoughnessTexture"));
  material.normal_map = map_of(gltf, member_of(json, "normalTexture"));
  material.occlusion_map = map_of(gltf, member_of(json, "occlusionTexture"));
  material.emission_map = map_of(gltf, member_of(json, "emissiveTexture"));
  material.normal_scale = as_factor(number_in(member_of(json, "normalTexture"), "scale", 1));
  material.occlusion_strength =
      as_fraction(number_in(member_of(json, "occlusionTexture"), "strength", 1));
}

void add_metallic_fallback(GltfMaterial& material) {
  constexpr std::string_view name = "KHR_materials_pbrSpecularGlossiness";
  const Value given = extension_in(material.json, name);
  if (given.is_null() || !members_in(material.json, "pbrMetallicRoughness").empty()) return;
  std::erase(material.required, name);

  Value pbr = Value::table();
  if (const Value* color = given.find("diffuseFactor")) pbr["baseColorFactor"] = *color;
  if (const Value* map = given.find("diffuseTexture")) pbr["baseColorTexture"] = *map;
  const double glossiness = std::clamp(number_in(given, "glossinessFactor", 1), 0.0, 1.0);
  pbr["metallicFactor"] = 0;
  pbr["roughnessFactor"] = 1 - glossiness;

  // A metal has no diffuse colour, and its specular colour is what is seen.
  const Value& gloss_map = member_of(given, "specularGlossinessTexture");
  const auto factor = [&](std::string_view key) {
    return Vec3{as_fraction(number_in(given, key, 0, 1)), as_fraction(number_in(given, key, 1, 1)),
                as_fraction(number_in(given, key, 2, 1))};
  };
  const Vec3 specular = factor("specularFactor");
  constexpr double darkest_paint = 0.1;
  constexpr double dullest_metal = 0.5;
  if (gloss_map.is_null() && length(factor("diffuseFactor")) < darkest_paint &&
      length(specular) > dullest_metal) {
    pbr["metallicFactor"] = 1;
    pbr["baseColorFactor"] = Value::list(
        {specular.x, specular.y, specular.z, as_fraction(number_in(given, "diffuseFactor", 3, 1))});
  }

  const TextureImage gloss = map_of(material, gloss_map);
  if (std::optional<Image> image = decode_image(gloss.bytes)) {
    GltfTexture texture{.sampler = material.textures[size_in(gloss_map, "index")].sampler};
    texture.images.push_back({"", stem_of(gloss.name) + "_roughness.png",
                              roughness_from_gloss(std::move(*image), glossiness)});
    pbr["roughnessFactor"] = 1;
    pbr["metallicRoughnessTexture"] = gloss_map;
    pbr["metallicRoughnessTexture"]["index"] = material.textures.size();
    material.textures.push_back(std::move(texture));
  }
  material.json["pbrMetallicRoughness"] = std::move(pbr);
}

}  // namespace shatter
