#pragma once

#include <vector>

#include "base/text.h"
#include "read/read_mesh.h"

namespace shatter {

/// Faces as a file lists them. Each attribute is empty if the file has none.
struct Polygons {
  std::vector<Vec3> positions;
  std::vector<Index> sizes;    ///< Per face. Faces with under three corners are left out later.
  std::vector<Index> corners;  ///< The valid position of each corner of each face.

  std::vector<Vec3f> normals;                ///< Per corner.
  std::vector<Vec2f> uvs;                    ///< Per corner.
  std::vector<Color> colors;                 ///< Per corner.
  std::vector<Tangent> tangents;             ///< Per corner.
  std::vector<std::vector<Vec2f>> more_uvs;  ///< Each per corner.

  std::vector<Index> material_of;  ///< Per face.
  std::vector<Index> object_of;    ///< Per face.

  /// Spreads values that are given per position over the corners.
  template <typename Value>
  [[nodiscard]] std::vector<Value> at_corners(const std::vector<Value>& per_position) const {
    std::vector<Value> spread;
    if (per_position.empty()) return spread;
    spread.reserve(corners.size());
    for (const Index position : corners) spread.push_back(per_position[position]);
    return spread;
  }
};

/// Triangulates the faces in order. The caller adds materials and object names.
[[nodiscard]] MeshFile to_mesh_file(Polygons polygons);

/// Throws if a file holds, or says that it holds, more triangles than the limit.
void check_triangle_count(std::size_t count, std::string_view path);

/// A colour as a picture or a colour picker has it: sRGB, from 0 to 1.
[[nodiscard]] Color from_srgb(double red, double green, double blue, double opacity = 1);

}  // namespace shatter
