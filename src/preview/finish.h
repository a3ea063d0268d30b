#pragma once

#include <memory>
#include <vector>

#include "geometry/material.h"
#include "image/image.h"

namespace shatter {

/// A map with its smaller copies, so that a distant surface does not shimmer.
class MipMap {
 public:
  /// Its levels are sRGB, unless it `holds_vectors`.
  MipMap(Image image, const Sampler& sampler, bool holds_vectors);

  /// Linear colour and opacity. `footprint` is how much of the image's width one sample covers.
  [[nodiscard]] Color at(Vec2 uv, double footprint) const;

 private:
  std::vector<Image> levels_;
  Sampler sampler_;
  bool holds_vectors_;
};

/// What a preview shows of a material, beyond the colour that its vertices carry.
struct Finish {
  Material material;  ///< With only the maps that can be drawn.
  std::shared_ptr<const MipMap> color_map, emission_map, normal_map;

  [[nodiscard]] bool has_opacity_map() const {
    return color_map && material.alpha_mode != AlphaMode::opaque;
  }

  /// Multiplies the vertices' colour. `footprint` is how far in UVs one sample reaches.
  [[nodiscard]] Color color_at(Vec2 uv, double footprint) const;
  [[nodiscard]] Vec3 emission_at(Vec2 uv, double footprint) const;

  /// Along U, along V and out of the surface. It must have a normal map.
  [[nodiscard]] Vec3 normal_at(Vec2 uv, double footprint) const;
};

/// Above this, a mapped opacity is drawn as solid, and below the other not at all.
inline constexpr float solid_opacity = 0.9F;
inline constexpr float least_opacity = 0.02F;

/// Decodes each image once, and adds the name of any that cannot be drawn to `unreadable`.
[[nodiscard]] std::vector<Finish> finishes_of(const std::vector<Material>& materials,
                                              std::vector<std::string>& unreadable);

}  // namespace shatter
