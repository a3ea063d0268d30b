#pragma once

#include "read/fbx/document.h"
#include "read/mesh/mesh_formats.h"

namespace shatter {

struct FbxMaterial {
  Material material;

  /// The names of the UV sets that it uses, in the order of the Mesh's. An empty name, or one that
  /// a mesh lacks, is that mesh's first set.
  std::vector<std::string> uv_sets;
};

/// Translates a Phong, Lambert or physically based material as its exporter meant it.
[[nodiscard]] FbxMaterial read_fbx_material(const FbxDocument& document, const FbxObject& object,
                                            const MeshSource& source, Warnings& warnings);

}  // namespace shatter
