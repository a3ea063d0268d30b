#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/material.h"
#include "geometry/surface.h"

namespace shatter {

/// The most UV sets that a mesh has.
inline constexpr Index max_uv_sets = 8;

/// Which way a normal map lies: its X along `direction`, and Y along cross(normal, direction) *
/// sign.
struct Tangent {
  Vec3f direction;
  float sign = 0;  ///< 1 or -1; 0 for no tangent.

  /// For the back of the surface, whose normal is the opposite.
  [[nodiscard]] Tangent reversed() const { return {to_float(-to_double(direction)), -sign}; }

  friend constexpr bool operator==(const Tangent&, const Tangent&) = default;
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

  /// Per corner, or empty. They count only where the corner has a normal.
  std::vector<Tangent> tangents;

  /// UV sets 1 and up, each per corner. Only a mesh with `uvs` has any.
  std::vector<std::vector<Vec2f>> more_uvs;

  /// The first set stands in for one that the mesh lacks.
  [[nodiscard]] const std::vector<Vec2f>& uv_set(Index set) const {
    return set == 0 || set > more_uvs.size() ? uvs : more_uvs[set - 1];
  }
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
