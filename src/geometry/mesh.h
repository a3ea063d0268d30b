#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// Linear RGB and opacity, each from 0 to 1.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// An image that a material uses. Both members are empty when there is none.
struct TextureImage {
  std::string name;   ///< As the model refers to it, with forward slashes.
  std::string bytes;  ///< The encoded file; empty if it could not be found.
};

/// How a surface looks, in glTF's metallic-roughness terms.
struct Material {
  std::string name = "default";
  Color color{0.8F, 0.8F, 0.8F, 1};
  Vec3f emission;
  float metallic = 0;
  float roughness = 0.7F;
  TextureImage color_map, normal_map, metallic_roughness_map, occlusion_map, emission_map;
  bool is_interior = false;  ///< Its faces are cut faces, whether or not we cut them.
};

/// The joints that move one position of a skinned mesh.
struct SkinWeights {
  std::array<std::uint16_t, 4> joints{};
  std::array<float, 4> weights{};
};

/// A model with its attributes. Corner k of triangle t has index 3 t + k.
struct Mesh {
  Surface surface;

  std::vector<Vec3f> normals;  ///< Per corner, or empty. Zero where the file gives none.
  std::vector<Vec2f> uvs;      ///< Per corner, or empty. V runs up the image, as in OBJ.
  std::vector<Color> colors;   ///< Per corner, or empty.

  std::vector<Index> material_of;  ///< Per triangle, or empty when all use the first.
  std::vector<Material> materials{Material{}};

  std::vector<Index> object_of;  ///< Per triangle, or empty when all belong to the first.
  std::vector<std::string> objects{""};

  std::vector<SkinWeights> skin;  ///< Per position, or empty. Repair drops it.

  [[nodiscard]] Index material(std::size_t triangle) const {
    return material_of.empty() ? 0 : material_of[triangle];
  }
  [[nodiscard]] Index object(std::size_t triangle) const {
    return object_of.empty() ? 0 : object_of[triangle];
  }
};

/// A mesh that is ready to cut: welded, closed, facing outward, and with no unused position.
struct Solid {
  Mesh mesh;

  /// Above 0, the mesh is an open surface instead. It is cut with no caps, and weighs as much as a
  /// shell this many metres thick.
  double shell_thickness = 0;
};

}  // namespace shatter
