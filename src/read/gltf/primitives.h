#pragma once

#include "read/gltf/accessors.h"

namespace shatter {

/// One primitive, as triangles. Each attribute has an element for every vertex.
struct GltfTriangles : GltfGeometry {
  Index first = 0, end = 0;  ///< The vertices that `indices` use, since primitives may share them.

  /// Null if it has none.
  [[nodiscard]] const GltfNumbers* find(const std::string& name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? nullptr : found->second.get();
  }
};

/// Reads the primitives of meshes, and each accessor once.
class GltfPrimitiveReader {
 public:
  GltfPrimitiveReader(const GltfFile& file, Warnings& warnings)
      : file_(file), warnings_(warnings) {}

  /// With its morph targets at `weights`. No indices for points or lines.
  [[nodiscard]] GltfTriangles read(std::size_t mesh, std::size_t primitive,
                                   std::span<const double> weights);

 private:
  [[nodiscard]] std::shared_ptr<const GltfNumbers> numbers(std::size_t accessor);
  void morph(GltfTriangles& triangles, const tinygltf::Primitive& primitive,
             std::span<const double> weights);
  void check(GltfTriangles& triangles) const;

  const GltfFile& file_;
  Warnings& warnings_;
  std::map<std::size_t, std::shared_ptr<const GltfNumbers>> accessors_;
};

}  // namespace shatter
