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

/// The file name that a glTF URI stands for: "my wall.png" for "my%20wall.png".
[[nodiscard]] std::string percent_decoded(std::string_view uri);

}  // namespace shatter
