#pragma once

#include <string>
#include <vector>

#include "base/output_file.h"
#include "base/warnings.h"
#include "scene/shard_mesh.h"

namespace shatter {

struct UsdLooks {
  std::string text;                ///< The scope that holds the materials.
  std::vector<std::string> names;  ///< Per material, its prim's; empty if no triangle has it.
  std::string path;                ///< Of that scope.
  OutputFiles images;
};

/// The primvar of a UV set: "st", "st1" and so on.
[[nodiscard]] std::string usd_uv_name(Index set);

/// A UsdPreviewSurface for each material in use, in the prim named `root`. Their images go into
/// STEM.usda.textures/. Warns of what that surface has no input for.
[[nodiscard]] UsdLooks usd_looks(const ShardMeshes& meshes, const std::string& root,
                                 const std::string& stem, Warnings& warnings);

}  // namespace shatter
