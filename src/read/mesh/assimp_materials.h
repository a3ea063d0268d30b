#pragma once

#include "read/mesh/assimp_scene.h"

namespace shatter {

/// What assimp makes of material `index` of a scene that was imported from `source`. It serves for
/// glTF 1.0, and for the faces of an FBX file that have no material.
[[nodiscard]] Material material_from_assimp(const aiScene& scene, Index index,
                                            const MeshSource& source, Warnings& warnings);

/// Its name, which may be empty.
[[nodiscard]] std::string assimp_material_name(const aiScene& scene, Index index);

}  // namespace shatter
