#include "emit/usd/usd_materials.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "base/left_out.h"
#include "base/paths.h"
#include "base/text.h"
#include "emit/usd/usd_text.h"
#include "geometry/gltf_material.h"
#include "image/decode.h"
#include "image/formats.h"

namespace shatter {
namespace {

/// Copies each image once, in a format that every USD program reads.
class UsdImages {
 public:
  UsdImages(std::string folder, OutputFiles& files) : folder_(std::move(folder)), files_(&files) {}

  /// The copy's path from the stage; empty if the image cannot be read.
  const std::string& path_of(const TextureImage& map) {
    const auto [entry, is_new] = paths_.try_emplace(map.bytes.view());
    if (!is_new) return entry->second;
    std::string bytes(map.bytes.view());
    std::string_view extension = image_format(bytes).extension;
    if (extension != "png" && extension != "jpg") {
      const std::optional<Image> decoded = decode_image(bytes);
      if (!decoded) return entry->second;
      bytes = to_png(*decoded);
      extension = "png";
    }
    entry->second =
        fmt::format("{}/{}.{}", folder_, usd_identifier(stem_of(map.name), taken_), extension);
    files_->push_back(
        {fmt::format("usd_image_{}", files_->size() + 1), entry->second, std::move(bytes)});
    return entry->second;
  }

 private:
  std::string folder_;
  OutputFiles* files_;
  std::map<std::string_view, std::string> paths_;
  std::set<std::string> taken_;
};

std::string_view usd_wrap(Wrap wrap) {
  if (wrap == Wrap::clamp) return "clamp";
  return wrap == Wrap::mirror ? "mirror" : "repeat";
}

/// The shaders of one material.
class UsdNetwork {
 public:
  UsdNetwork(std::string path, UsdImages& images, std::set<std::string>& lost)
      : path_(std::move(path)), images_(&images), lost_(&lost) {}

  /// Adds a shader that gives `scale * texel + bias`. False if there is no image to read.
  bool texture(const std::string& name, const TextureImage& map, bool srgb,
               const std::string& scale, const std::string& bias = "(0, 0, 0, 0)") {
    if (map.bytes.empty()) return false;
    const std::string& file = images_->path_of(map);
    if (file.empty()) {
      lost_->insert(base_name(map.name));
      return false;
    }
    std::string uvs = name + "_uvs";
    primvar(uvs, "float2", usd_uv_name(map.uv_set));
    if (const UvTransform& by = map.transform; by != UvTransform{}) {
      shader(name + "_placement", "UsdTransform2d",
             fmt::format("float2 inputs:in.connect = <{}/{}.outputs:result>\n"
                         "float2 inputs:scale = {}\nfloat inputs:rotation = {}\n"
                         "float2 inputs:translation = {}\nfloat2 outputs:result\n",
                         path_, uvs, usd_value(to_float(by.scale)),
                         usd_value(static_cast<float>(by.rotation * 180 / std::numbers::pi)),
                         usd_value(to_float(by.offset))));
      uvs = name + "_placement";
    }
    shader(name, "UsdUVTexture",
           fmt::format("asset inputs:file = {0}./{1}{0}\n"
                       "float2 inputs:st.connect = <{2}/{3}.outputs:result>\n"
                       "token inputs:wrapS = \"{4}\"\ntoken inputs:wrapT = \"{5}\"\n"
                       "token inputs:sourceColorSpace = \"{6}\"\n"
                       "float4 inputs:scale = {7}\nfloat4 inputs:bias = {8}\n"
                       "float3 outputs:rgb\nfloat outputs:r\nfloat outputs:g\nfloat outputs:b\n"
                       "float outputs:a\n",
                       file.find('@') == std::string::npos ? "@" : "@@@", file, path_, uvs,
                       usd_wrap(map.sampler.wrap_u), usd_wrap(map.sampler.wrap_v),
                       srgb ? "sRGB" : "raw", scale, bias));
    return true;
  }

  void primvar(const std::string& name, const std::string& type, const std::string& primvar) {
    shader(name, "UsdPrimvarReader_" + type,
           fmt::format("string inputs:varname = \"{}\"\n{} outputs:result\n", primvar, type));
  }

  /// Sets an input of the surface, such as "float inputs:roughness".
  void set(std::string_view input, const std::string& value) {
    inputs_ += fmt::format("{} = {}\n", input, value);
  }

  void connect(std::string_view input, std::string_view name, std::string_view output) {
    inputs_ += fmt::format("{}.connect = <{}/{}.outputs:{}>\n", input, path_, name, output);
  }

  void lose(const std::string& what) { lost_->insert(what); }

  [[nodiscard]] std::string finish() {
    shader("surface", "UsdPreviewSurface", inputs_ + "token outputs:surface\n");
    return fmt::format("token outputs:surface.connect = <{}/surface.outputs:surface>\n{}", path_,
                       shaders_);
  }

 private:
  void shader(const std::string& name, std::string_view id, std::string_view body) {
    shaders_ += usd_block(fmt::format("def Shader \"{}\"", name),
                          fmt::format("uniform token info:id = \"{}\"\n{}", id, body));
  }

  std::string path_, shaders_, inputs_;
  UsdImages* images_;
  std::set<std::string>* lost_;
};

/// A preview surface keeps its highlights as opacity falls, so opacity is also its glass.
void add_usd_color(UsdNetwork& network, const Material& material, bool vertex_colors) {
  const Color& color = material.color;
  const bool has_alpha = material.alpha() != AlphaMode::opaque;
  const float clear = material.alpha() == AlphaMode::mask ? 0 : material.transmission;
  const float opacity = (has_alpha ? color.a : 1) * (1 - clear);
  const std::string_view input =
      material.unlit ? "color3f inputs:emissiveColor" : "color3f inputs:diffuseColor";
  if (material.unlit) network.set("color3f inputs:diffuseColor", "(0, 0, 0)");
  network.set(input, usd_tuple({color.r, color.g, color.b}));
  network.set("float inputs:opacity", usd_value(opacity));
  if (material.alpha() == AlphaMode::mask)
    network.set("float inputs:opacityThreshold", usd_value(material.alpha_cutoff));

  if (network.texture("color", material.color_map, true,
                      usd_tuple({color.r, color.g, color.b, opacity}))) {
    network.connect(input, "color", "rgb");
    if (has_alpha) network.connect("float inputs:opacity", "color", "a");
    if (vertex_colors && !material.is_interior) network.lose("vertex colours on top of a map");
  } else if (vertex_colors) {
    network.primvar("color", "float3", "displayColor");
    network.connect(input, "color", "result");
  }
}

void add_usd_finish(UsdNetwork& network, const Material& material) {
  network.set("float inputs:metallic", usd_value(material.metallic));
  network.set("float inputs:roughness", usd_value(material.roughness));
  if (network.texture("finish", material.metallic_roughness_map, false,
                      usd_tuple({1, material.roughness, material.metallic, 1}))) {
    network.connect("float inputs:roughness", "finish", "g");
    network.connect("float inputs:metallic", "finish", "b");
  }
  const float steep = material.normal_scale;
  if (network.texture("normal", material.normal_map, false, usd_tuple({2 * steep, 2 * steep, 2, 1}),
                      usd_tuple({-steep, -steep, -1, 0}))) {
    network.connect("normal3f inputs:normal", "normal", "rgb");
  }
  const float dark = material.occlusion_strength;
  if (network.texture("occlusion", material.occlusion_map, false, usd_tuple({dark, 1, 1, 1}),
                      usd_tuple({1 - dark, 0, 0, 0}))) {
    network.connect("float inputs:occlusion", "occlusion", "r");
  }
  const Vec3f& glow = material.emission;
  if (glow == Vec3f{}) return;
  if (material.emission_map.name.empty()) {
    network.set("color3f inputs:emissiveColor", usd_value(glow));
  } else if (network.texture("glow", material.emission_map, true,
                             usd_tuple({glow.x, glow.y, glow.z, 1}))) {
    network.connect("color3f inputs:emissiveColor", "glow", "rgb");
  }
}

void add_usd_extensions(UsdNetwork& network, const Material& material) {
  const Value* extensions = material.gltf ? material.gltf->json.find("extensions") : nullptr;
  if (extensions == nullptr || !extensions->is(Value::Kind::table)) return;
  for (const auto& [name, extension] : extensions->members()) {
    const auto copy = [&, &from = extension](std::string_view key, std::string_view input) {
      const Value* value = from.find(key);
      if (value != nullptr && value->is_numeric()) network.set(input, usd_value(value->number()));
    };
    if (name == "KHR_materials_ior") {
      copy("ior", "float inputs:ior");
    } else if (name == "KHR_materials_clearcoat") {
      copy("clearcoatFactor", "float inputs:clearcoat");
      copy("clearcoatRoughnessFactor", "float inputs:clearcoatRoughness");
    } else if (name != "KHR_materials_emissive_strength" && name != "KHR_materials_unlit" &&
               name != "KHR_materials_transmission") {
      network.lose(name);
    }
  }
}

}  // namespace

std::string usd_uv_name(Index set) { return set == 0 ? "st" : fmt::format("st{}", set); }

UsdLooks usd_looks(const ShardMeshes& meshes, const std::string& root, const std::string& stem,
                   Warnings& warnings) {
  std::vector<bool> used(meshes.materials.size());
  for (const ShardMesh& mesh : meshes.shards) {
    for (const Index material : mesh.material_of) used[material] = true;
  }
  UsdLooks looks{.names = std::vector<std::string>(used.size()), .path = "/" + root + "/Looks"};
  UsdImages images(stem + ".usda.textures", looks.images);
  std::set<std::string> taken;
  std::set<std::string> lost;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    const Material& material = meshes.materials[i];
    looks.names[i] = usd_identifier(material.name, taken);
    UsdNetwork network(looks.path + '/' + looks.names[i], images, lost);
    add_usd_color(network, material, meshes.has_colors);
    if (!material.unlit) add_usd_finish(network, material);
    add_usd_extensions(network, material);
    looks.text += usd_block(fmt::format("def Material \"{}\" (displayName = {})", looks.names[i],
                                        usd_string(material.name)),
                            network.finish());
  }
  looks.text = usd_block("def Scope \"Looks\"", looks.text);
  if (!lost.empty()) {
    warnings.push_back(
        fmt::format("the materials of {}.usda cannot hold {}; --emit skinned keeps everything",
                    stem, named_few("feature", std::vector(lost.begin(), lost.end()))));
  }
  return looks;
}

}  // namespace shatter
