#pragma once

#include <memory>
#include <string>

#include "read/mesh/mesh_formats.h"

struct aiScene;

namespace shatter {

using AssimpScene = std::unique_ptr<const aiScene, void (*)(const aiScene*)>;

/// Has assimp import `source` as the format with this extension, and with no processing. It can
/// open other files only through `source`. Throws an input error if it fails.
///
/// The library is loaded at the first call: linking it would slow the start of every run, though
/// most never need it.
[[nodiscard]] AssimpScene import_with_assimp(const MeshSource& source,
                                             const std::string& extension);

/// The text form of glTF 1.0, which tinygltf does not read.
[[nodiscard]] MeshFile parse_gltf_1(const MeshSource& source, Warnings& warnings);

}  // namespace shatter
