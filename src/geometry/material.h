#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "geometry/surface.h"

namespace shatter {

/// Linear RGB and opacity, each from 0 to 1.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// Bytes that never change. Copies share them, since every part of a model has all its materials.
class SharedBytes {
 public:
  SharedBytes() = default;
  SharedBytes(std::string bytes) : bytes_(std::make_shared<const std::string>(std::move(bytes))) {}

  [[nodiscard]] std::string_view view() const { return bytes_ ? *bytes_ : std::string_view(); }
  [[nodiscard]] bool empty() const { return view().empty(); }
  operator std::string_view() const { return view(); }

 private:
  std::shared_ptr<const std::string> bytes_;
};

/// From a mesh's UVs to an image's, with V up in both: scales, turns from U to V, then shifts.
struct UvTransform {
  Vec2 scale{1, 1};
  double rotation = 0;  ///< Radians.
  Vec2 offset;

  [[nodiscard]] Vec2 operator()(Vec2 uv) const {
    const Vec2 scaled{uv.x * scale.x, uv.y * scale.y};
    if (rotation == 0) return scaled + offset;
    const double c = std::cos(rotation);
    const double s = std::sin(rotation);
    return Vec2{c * scaled.x - s * scaled.y, s * scaled.x + c * scaled.y} + offset;
  }

  friend constexpr bool operator==(const UvTransform&, const UvTransform&) = default;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Sampler {
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  bool nearest = false;  ///< Magnified pixels are squares.

  friend constexpr bool operator==(const Sampler&, const Sampler&) = default;
};

/// An image that a material uses, and how it lies on the surface. No name means no image.
struct TextureImage {
  std::string name;   ///< As the model refers to it, with forward slashes.
  SharedBytes bytes;  ///< The encoded file; empty if it could not be found.
  Index uv_set = 0;   ///< See Mesh::uv_set(). A colour map's is always 0.
  UvTransform transform;
  Sampler sampler;
};

/// What opacity does: nothing, cut out what is below a cutoff, or let what is behind show.
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct GltfMaterial;  // In geometry/gltf_material.h.

/// How a surface looks, in glTF's metallic-roughness terms. A map multiplies its factor.
struct Material {
  std::string name = "default";
  Color color{0.8F, 0.8F, 0.8F, 1};
  Vec3f emission;  ///< May pass 1.
  float metallic = 0;
  float roughness = 0.7F;
  TextureImage color_map;               ///< sRGB, with opacity in alpha.
  TextureImage normal_map;              ///< In tangent space, with green up the image.
  TextureImage metallic_roughness_map;  ///< Roughness in green, and metal in blue.
  TextureImage occlusion_map;           ///< In red.
  TextureImage emission_map;            ///< sRGB.
  bool is_interior = false;             ///< Its faces are cut faces, whether or not we cut them.

  float normal_scale = 1;  ///< Multiplies the normal map's X and Y.
  float occlusion_strength = 1;
  float transmission = 0;                    ///< The share of light that passes, as through glass.
  AlphaMode alpha_mode = AlphaMode::opaque;  ///< Read it through alpha().
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  bool flat_shaded = false;  ///< Corners with no normal take their triangle's, not a smooth one.

  /// Set if it came from a glTF file. A GLB then gets this, of which the above is a summary.
  std::shared_ptr<const GltfMaterial> gltf;

  /// A colour that is not opaque blends unless told to cut out.
  [[nodiscard]] AlphaMode alpha() const {
    return alpha_mode == AlphaMode::opaque && color.a < 1 ? AlphaMode::blend : alpha_mode;
  }

  /// Whether what lies behind it can show.
  [[nodiscard]] bool is_see_through() const {
    return alpha() != AlphaMode::opaque || transmission > 0;
  }
};

}  // namespace shatter
