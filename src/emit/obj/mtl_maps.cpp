#include "emit/obj/mtl_maps.h"

#include <algorithm>
#include <set>

#include "base/left_out.h"
#include "base/paths.h"
#include "base/text.h"
#include "geometry/gltf_material.h"
#include "geometry/srgb.h"
#include "image/decode.h"
#include "image/formats.h"

namespace shatter {
namespace {

constexpr std::array mtl_map_members = {&Material::color_map, &Material::normal_map,
                                        &Material::metallic_roughness_map, &Material::emission_map};

/// The transform of a material's first map, if that turns it.
std::optional<UvTransform> turn_of(const Material& material) {
  for (const auto member : mtl_map_members) {
    const TextureImage& map = material.*member;
    if (!map.name.empty())
      return map.transform.rotation != 0 ? std::optional(map.transform) : std::nullopt;
  }
  return std::nullopt;
}

/// For UVs that have been through turn_of(). A map that lay another way is dropped.
Material unturned(Material material) {
  const std::optional<UvTransform> turn = turn_of(material);
  for (const auto member : mtl_map_members) {
    TextureImage& map = material.*member;
    if (turn && map.transform != *turn) map = {};
    if (turn) map.transform = {};
  }
  return material;
}

bool fits_mtl(const TextureImage& map) {
  return !map.name.empty() && map.uv_set == 0 && map.transform.rotation == 0 &&
         !image_format(map.bytes).needs_player;
}

/// A PNG of the map, after `change(pixel)`. No name if it cannot be read.
template <typename Change>
TextureImage repainted(TextureImage map, std::string_view suffix, Change change) {
  std::optional<Image> image = decode_image(map.bytes);
  if (!image) return {};
  for (std::size_t at = 0; at < image->rgba.size(); at += 4) change(&image->rgba[at]);
  map.name = fmt::format("{}{}.png", stem_of(map.name), suffix);
  map.bytes = to_png(*image);
  return map;
}

/// Multiplies an sRGB map by a linear colour. False if it cannot be read.
bool tint(TextureImage& map, const Vec3& color) {
  std::array<std::array<std::uint8_t, 256>, 3> levels{};
  for (std::size_t k = 0; k < 3; ++k) {
    for (int level = 0; level < 256; ++level) {
      levels[k][level] = to_byte(linear_to_srgb(srgb_to_linear(level / 255.0) * color[k]));
    }
  }
  TextureImage tinted = repainted(map, "_tinted", [&](std::uint8_t* pixel) {
    for (std::size_t k = 0; k < 3; ++k) pixel[k] = levels[k][pixel[k]];
  });
  if (tinted.name.empty()) return false;
  map = std::move(tinted);
  return true;
}

void take_in_colors(Material& material) {
  Color& color = material.color;
  if (color != Color{1, 1, 1, color.a} && tint(material.color_map, {color.r, color.g, color.b})) {
    color = {1, 1, 1, color.a};
  }
  const Vec3 glow = to_double(material.emission);
  const auto strength = static_cast<float>(std::max(glow[max_axis(glow)], 1.0));
  const Vec3f white{strength, strength, strength};
  if (material.emission != white && tint(material.emission_map, glow / strength))
    material.emission = white;
}

std::string map_options(const TextureImage& map) {
  const auto& [scale, rotation, offset] = map.transform;
  std::string options;
  if (scale != Vec2{1, 1}) options += fmt::format(" -s {:.9g} {:.9g} 1", scale.x, scale.y);
  if (offset != Vec2{}) options += fmt::format(" -o {:.9g} {:.9g} 0", offset.x, offset.y);
  if (map.sampler.wrap_u == Wrap::clamp && map.sampler.wrap_v == Wrap::clamp)
    options += " -clamp on";
  return options;
}

}  // namespace

std::optional<ShardMeshes> with_unturned_maps(const ShardMeshes& meshes) {
  if (std::ranges::none_of(meshes.materials,
                           [](const Material& m) { return turn_of(m).has_value(); })) {
    return std::nullopt;
  }
  ShardMeshes result = meshes;
  for (ShardMesh& mesh : result.shards) {
    // Two materials may share a vertex, so each corner gets its own. The OBJ merges them again.
    const std::vector<ShardVertex> shared = std::exchange(mesh.vertices, {});
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      const UvTransform turn =
          turn_of(meshes.materials[mesh.material_of[t]]).value_or(UvTransform{});
      for (Index& corner : mesh.triangles[t]) {
        ShardVertex& vertex = mesh.vertices.emplace_back(shared[corner]);
        vertex.uv = to_float(turn(to_double(vertex.uv)));
        corner = count_of(mesh.vertices) - 1;
      }
    }
  }
  std::ranges::transform(meshes.materials, result.materials.begin(), unturned);
  return result;
}

MtlMaps mtl_maps(const Material& material) {
  MtlMaps result{material};
  Material& values = result.material;
  const auto add = [&](std::string_view keyword, TextureImage map) {
    if (image_format(map.bytes).extension == "webp") map = repainted(map, "", [](std::uint8_t*) {});
    if (!fits_mtl(map)) return false;
    result.maps.emplace_back(std::string(keyword) + map_options(map), std::move(map));
    return true;
  };
  // An OBJ or FBX material goes out as it came in, and so looks as it did in any one program.
  if (material.gltf) take_in_colors(values);
  if (!add("map_Kd", values.color_map)) values.color = material.color;
  if (!add("map_Ke", values.emission_map) && !material.emission_map.name.empty())
    values.emission = {};

  // Blender reads only the second, and other programs take that for heights unless they see the
  // first.
  const std::string strength =
      material.normal_scale == 1 ? "" : fmt::format(" -bm {}", material.normal_scale);
  add("norm" + strength, material.normal_map);
  add("map_Bump" + strength, material.normal_map);

  const auto add_grey = [&](std::string_view keyword, std::string_view suffix, int channel,
                            float& value) {
    const TextureImage grey =
        repainted(material.metallic_roughness_map, suffix, [&](std::uint8_t* pixel) {
          std::fill_n(pixel, 3, to_byte(value * (pixel[channel] / 255.0)));
          pixel[3] = 255;
        });
    if (add(keyword, grey)) value = 1;
  };
  if (material.roughness > 0) add_grey("map_Pr", "_roughness", 1, values.roughness);
  if (material.metallic > 0) add_grey("map_Pm", "_metal", 2, values.metallic);

  if (material.alpha() == AlphaMode::opaque) return result;
  // Blender reads opacity from alpha, and other programs from the colour.
  bool varies = false;
  const TextureImage opacity = repainted(material.color_map, "_opacity", [&](std::uint8_t* pixel) {
    varies |= pixel[3] < 255;
    double level = material.color.a * (pixel[3] / 255.0);
    if (material.alpha() == AlphaMode::mask) level = level >= material.alpha_cutoff ? 1 : 0;
    std::fill_n(pixel, 4, to_byte(level));
  });
  if ((varies && add("map_d", opacity)) || material.alpha() == AlphaMode::mask) values.color.a = 1;
  return result;
}

void warn_of_mtl_losses(const ShardMeshes& meshes, const std::string& obj_name,
                        Warnings& warnings) {
  std::set<std::string> lost;
  for (const Material& material : meshes.materials) {
    const Material written = unturned(material);
    for (const auto member : mtl_map_members) {
      const std::string& name = (material.*member).name;
      if (!name.empty() && !fits_mtl(written.*member)) lost.insert(base_name(name));
    }
    if (!material.occlusion_map.name.empty()) lost.insert("occlusion");
    const Value* extensions = material.gltf ? material.gltf->json.find("extensions") : nullptr;
    if (extensions == nullptr || !extensions->is(Value::Kind::table)) continue;
    for (const auto& [name, value] : extensions->members()) {
      if (name != "KHR_materials_emissive_strength") lost.insert(name);
    }
  }
  if (meshes.more_uv_sets > 0) lost.insert("further UV sets");
  if (lost.empty()) return;
  warnings.push_back(fmt::format("{} cannot hold {}; --emit glb keeps everything", obj_name,
                                 named_few("feature", std::vector(lost.begin(), lost.end()))));
}

}  // namespace shatter
