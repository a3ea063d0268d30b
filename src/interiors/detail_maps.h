#pragma once

#include <array>
#include <string_view>

#include "geometry/material.h"
#include "image/image.h"

namespace shatter {

/// What a broken face shows close up.
enum class InteriorDetail { none, aggregate, crystals, clay, grain, ripples };

inline constexpr std::array<std::string_view, 6> interior_detail_names{
    "none", "aggregate", "crystals", "clay", "grain", "ripples"};

/// One square metre that tiles. Grain runs along U.
struct DetailMaps {
  Image color;      ///< sRGB, and pale, to be multiplied by the material's colour.
  Image normal;     ///< In tangent space, with green up the image.
  Vec3 mean_color;  ///< Linear.
};

/// The same on every call. `detail` must not be `none`.
[[nodiscard]] DetailMaps detail_maps(InteriorDetail detail, int side = 1024);

/// Gives a material those maps, and brightens its colour to make up for them as far as it can. A
/// colour map that it has already stays.
void add_detail(Material& material, InteriorDetail detail);

}  // namespace shatter
