#pragma once

#include "read/mesh/assimp_scene.h"

namespace shatter {

/// Material `index` of a scene that was imported from `source`, with its images.
[[nodiscard]] Material material_from_assimp(const aiScene& scene, Index index, bool is_gltf,
                                            const MeshSource& source, Warnings& warnings);

/// Which of a mesh's UV sets the colour texture of material `index` uses.
[[nodiscard]] Index uv_set_of_material(const aiScene& scene, Index index);

}  // namespace shatter
