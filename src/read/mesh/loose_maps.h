#pragma once

#include "base/warnings.h"
#include "geometry/material.h"

namespace shatter {

/// An image of which one number is used.
struct GreyMap {
  TextureImage image;
  bool is_inverted = false;  ///< It holds gloss for roughness, or transparency for opacity.

  /// 0 to 3 for red, green, blue or alpha. Otherwise its brightness, or for opacity any alpha.
  int channel = -1;
};

/// The maps that OBJ and FBX keep apart, or in another form than glTF's.
struct LooseMaps {
  GreyMap opacity, roughness, metallic;
  TextureImage bump;  ///< Normals, or heights if it is grey: exporters use one slot for both.
  double bump_strength = 1;
};

/// Packs them into the material's own maps. Those of roughness and metal replace their values.
void add_loose_maps(Material& material, const LooseMaps& maps, std::string_view path,
                    Warnings& warnings);

}  // namespace shatter
