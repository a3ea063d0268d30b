#include "read/fbx/fbx_materials.h"

#include <algorithm>

#include "base/base64.h"
#include "base/left_out.h"
#include "read/mesh/loose_maps.h"

namespace shatter {
namespace {

/// Properties that mean the same, the most telling first: those of Maya's Stingray and Standard
/// Surface materials, of 3ds Max's PBR and Physical ones, and of plain Phong.
using Names = std::initializer_list<std::string_view>;

float within(double value, double most = 1) {
  return static_cast<float>(std::clamp(value, 0.0, most));
}

class FbxMaterialReader {
 public:
  FbxMaterialReader(const FbxDocument& document, const FbxObject& object, const MeshSource& source,
                    Warnings& warnings)
      : document_(document), object_(object), source_(source), warnings_(warnings) {}

  FbxMaterial read() && {
    find_textures();
    material_.name = object_.name;
    read_color();
    read_opacity();
    read_shine();
    read_emission();
    loose_.bump = map({"Maya|TEX_normal_map", "Maya|normalCamera", "3dsMax|main|norm_map",
                       "3dsMax|Parameters|bump_map", "NormalMap", "Bump", "DisplacementColor"});
    loose_.bump_strength =
        number({"3dsMax|main|bump_map_amt", "3dsMax|Parameters|bump_map_amt", "BumpFactor"})
            .value_or(1);
    material_.occlusion_map = map({"Maya|TEX_ao_map", "3dsMax|main|ao_map"});
    add_loose_maps(material_, loose_, source_.path, warnings_);
    for (const FbxLink& link : textures_) {
      // Stingray links its lighting, and 3ds Max repeats the colour as the ambient one.
      if (link.property.starts_with("Maya|TEX_global") || link.property == "Maya|TEX_brdf_lut" ||
          std::ranges::count(used_files_, file_of(*link.object)) > 0) {
        continue;
      }
      note_left_out(warnings_, source_.path, fmt::format("the map for {}", excerpt(link.property)));
    }
    return {std::move(material_), std::move(uv_sets_)};
  }

 private:
  void find_textures() {
    textures_ = document_.links_to(object_.id, "Texture");
    for (const FbxLink& stack : document_.links_to(object_.id, "LayeredTexture")) {
      const std::vector<FbxLink> layers = document_.links_to(stack.object->id, "Texture");
      if (!layers.empty()) textures_.push_back({layers[0].object, stack.property});
      if (layers.size() > 1)
        note_left_out(warnings_, source_.path, "the upper layers of its textures");
    }
    // Stingray keeps a map that is switched off.
    std::erase_if(textures_, [&](const FbxLink& link) {
      constexpr std::string_view start = "Maya|TEX_";
      return link.property.starts_with(start) &&
             number({fmt::format("Maya|use_{}", link.property.substr(start.size()))}) == 0.0;
    });
  }

  [[nodiscard]] const FbxRecord* property(Names names) const {
    for (const std::string_view name : names) {
      const FbxRecord* found = document_.property(object_, name);
      if (found != nullptr && found->values.size() > FbxDocument::first_value) return found;
    }
    return nullptr;
  }

  [[nodiscard]] std::optional<double> number(Names names) const {
    const FbxRecord* found = property(names);
    return found != nullptr ? std::optional(found->number(FbxDocument::first_value)) : std::nullopt;
  }

  /// One number stands for a grey.
  [[nodiscard]] std::optional<Vec3> color(Names names) const {
    const FbxRecord* found = property(names);
    if (found == nullptr) return std::nullopt;
    constexpr std::size_t first = FbxDocument::first_value;
    const double red = found->number(first);
    return Vec3{red, found->number(first + 1, red), found->number(first + 2, red)};
  }

  static std::string file_of(const FbxObject& object) {
    std::string_view name = object.record->child("RelativeFilename").text();
    if (name.empty()) name = object.record->child("FileName").text();
    return with_slashes(decode_text(std::string(name)));
  }

  /// Only one of the videos that name a file need hold it.
  [[nodiscard]] std::string embedded(const FbxObject& texture) const {
    std::vector<std::string> names{file_of(texture)};
    for (const FbxLink& video : document_.links_to(texture.id, "Video")) {
      names.push_back(file_of(*video.object));
    }
    for (const FbxObject& video : document_.objects()) {
      if (video.kind() != "Video" || std::ranges::count(names, file_of(video)) == 0) continue;
      std::string bytes;
      for (const FbxValue& part : video.record->child("Content").values) {
        bytes += part.type == 'R' ? std::string(part.bytes) : from_base64(part.bytes).value_or("");
      }
      if (!bytes.empty()) return bytes;
    }
    return {};
  }

  [[nodiscard]] UvTransform transform_of(const FbxObject& texture) const {
    const auto pair = [&](std::string_view name, std::string_view older, double usual) {
      const FbxRecord& old = texture.record->child(older);
      const Vec2 given{document_.number(texture, name, usual),
                       document_.number(texture, name, usual, 1)};
      return given != Vec2{usual, usual} ? given : Vec2{old.number(0, usual), old.number(1, usual)};
    };
    UvTransform transform{pair("Scaling", "ModelUVScaling", 1),
                          radians(document_.number(texture, "Rotation", 0, 2)),
                          pair("Translation", "ModelUVTranslation", 0)};
    if (document_.is_from_blender()) {
      // It writes the size of a tile, not their number, and turns the other way in radians.
      const auto inverted = [](double size) { return std::isnormal(size) ? 1 / size : 1; };
      transform.scale = {inverted(transform.scale.x), inverted(transform.scale.y)};
      transform.rotation = 0 - document_.number(texture, "Rotation", 0, 2);
    }
    if (const auto tiles = color({"Maya|uv_scale"})) transform.scale = {tiles->x, tiles->y};
    if (const auto shift = color({"Maya|uv_offset"})) transform.offset = {shift->x, shift->y};
    return transform;
  }

  TextureImage map(Names names) {
    const auto link = [&] {
      for (const std::string_view name : names) {
        const auto found = std::ranges::find(textures_, name, &FbxLink::property);
        if (found != textures_.end()) return found;
      }
      return textures_.end();
    }();
    if (link == textures_.end()) return {};
    const FbxObject& texture = *link->object;
    const std::string file = used_files_.emplace_back(file_of(texture));
    TextureImage image{file.empty() ? texture.name : base_name(file), embedded(texture)};
    if (image.bytes.empty()) image = find_texture(source_, source_.path, file, warnings_);
    image.transform = transform_of(texture);
    if (document_.number(texture, "WrapModeU", 0) == 1) image.sampler.wrap_u = Wrap::clamp;
    if (document_.number(texture, "WrapModeV", 0) == 1) image.sampler.wrap_v = Wrap::clamp;

    const FbxRecord* named = document_.property(texture, "UVSet");
    std::string set(named != nullptr ? named->text(FbxDocument::first_value) : "");
    if (set == "default") set.clear();
    image.uv_set = static_cast<Index>(std::ranges::find(uv_sets_, set) - uv_sets_.begin());
    if (image.uv_set == uv_sets_.size()) uv_sets_.push_back(std::move(set));
    return image;
  }

  /// In FBX a map takes the place of its value.
  void read_color() {
    material_.color_map = map({"Maya|TEX_color_map", "Maya|baseColor", "3dsMax|main|base_color_map",
                               "3dsMax|Parameters|base_color_map", "DiffuseColor"});
    const Vec3 plain = color({"DiffuseColor"}).value_or(Vec3{0.8, 0.8, 0.8}) *
                       number({"DiffuseFactor"}).value_or(1);
    const Vec3 own = color({"Maya|base_color", "Maya|baseColor", "3dsMax|main|basecolor",
                            "3dsMax|Parameters|base_color"})
                         .value_or(plain);
    material_.color = material_.color_map.name.empty()
                          ? Color{within(own.x), within(own.y), within(own.z)}
                          : Color{};
  }

  void read_opacity() {
    const Vec3 clear = color({"TransparentColor"}).value_or(Vec3{});
    double opacity =
        1 - number({"TransparencyFactor"}).value_or(0) * (clear.x + clear.y + clear.z) / 3;
    opacity = number({"Maya|opacity", "Opacity"}).value_or(opacity);
    loose_.opacity.image =
        map({"Maya|opacity", "3dsMax|main|opacity_map", "3dsMax|Parameters|cutout_map",
             "TransparencyFactor", "TransparentColor"});
    if (number({"Maya|use_opacity_map"}).value_or(0) != 0)
      loose_.opacity.image = material_.color_map;
    material_.color.a = loose_.opacity.image.name.empty() ? within(opacity) : 1;
    if (const auto glass = number({"Maya|transmission", "3dsMax|Parameters|transparency"});
        glass > 0.0) {
      material_.transmission = within(*glass);
      material_.color.a = within(number({"Maya|opacity"}).value_or(1));
    }
  }

  void read_shine() {
    const bool is_blender = document_.is_from_blender();
    const bool is_gloss =
        number({"3dsMax|main|useGlossiness", "3dsMax|Parameters|roughness_inv"}) == 1.0;
    const std::optional<double> exponent = number({"ShininessExponent", "Shininess"});
    if (const auto own =
            number({"Maya|roughness", "Maya|specularRoughness", "3dsMax|main|roughness",
                    "3dsMax|main|glossiness", "3dsMax|Parameters|roughness"})) {
      material_.roughness = within(is_gloss ? 1 - *own : *own);
    } else if (lower_case(object_.record->child("ShadingModel").text()) == "lambert") {
      material_.roughness = 1;
    } else if (exponent) {
      // Blender's own curve, or else the lobe of the same width as Blinn and Phong's.
      const double power = std::max(*exponent, 0.0);
      material_.roughness =
          within(is_blender ? 1 - std::sqrt(power) / 10 : std::pow(2 / (power + 2), 0.25));
    }
    loose_.roughness = {
        map({"Maya|TEX_roughness_map", "Maya|specularRoughness", "3dsMax|main|roughness_map",
             "3dsMax|main|glossiness_map", "3dsMax|Parameters|roughness_map"}),
        is_gloss};
    if (loose_.roughness.image.name.empty()) {
      loose_.roughness = {map({"ShininessExponent", "Shininess"}), !is_blender};
    }
    // Blender keeps metal where Phong has reflection.
    const std::string_view reflection = is_blender ? "ReflectionFactor" : "Metalness";
    material_.metallic = within(number({"Maya|metallic", "Maya|metalness", "3dsMax|main|metalness",
                                        "3dsMax|Parameters|metalness", reflection})
                                    .value_or(0));
    loose_.metallic.image =
        map({"Maya|TEX_metallic_map", "Maya|metalness", "3dsMax|main|metalness_map",
             "3dsMax|Parameters|metalness_map", reflection});
  }

  void read_emission() {
    material_.emission_map =
        map({"Maya|TEX_emissive_map", "Maya|emissionColor", "3dsMax|main|emit_color_map",
             "3dsMax|Parameters|emit_color_map", "EmissiveColor", "EmissiveFactor"});
    const std::optional<Vec3> own =
        color({"Maya|emissive", "Maya|emissionColor", "3dsMax|main|emit_color",
               "3dsMax|Parameters|emit_color"});
    double strength =
        (own ? number({"Maya|emissive_intensity", "Maya|emission", "3dsMax|Parameters|emission"})
             : number({"EmissiveFactor"}))
            .value_or(1);
    Vec3 glow = own.value_or(color({"EmissiveColor"}).value_or(Vec3{}));
    if (!material_.emission_map.name.empty()) {
      glow = {1, 1, 1};
      // 3ds Max leaves the factor at nothing beside a map.
      if (strength == 0 && !own && !document_.is_from_blender()) strength = 1;
    }
    constexpr double brightest = 1e6;
    glow *= strength;
    material_.emission = {within(glow.x, brightest), within(glow.y, brightest),
                          within(glow.z, brightest)};
  }

  const FbxDocument& document_;
  const FbxObject& object_;
  const MeshSource& source_;
  Warnings& warnings_;
  std::vector<FbxLink> textures_;
  std::vector<std::string> used_files_, uv_sets_;
  Material material_;
  LooseMaps loose_;
};

}  // namespace

FbxMaterial read_fbx_material(const FbxDocument& document, const FbxObject& object,
                              const MeshSource& source, Warnings& warnings) {
  return FbxMaterialReader(document, object, source, warnings).read();
}

}  // namespace shatter
