#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/warnings.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// A material as MTL can say it.
struct MtlMaps {
  Material material;  ///< Its values, which are 1 where a map has taken them in.
  std::vector<std::pair<std::string, TextureImage>> maps;  ///< Each with its keyword and options.
};

/// Splits packed maps into grey ones. Blender lets a map replace its value where other programs
/// multiply the two, so the value goes into the map.
[[nodiscard]] MtlMaps mtl_maps(const Material& material);

/// MTL cannot turn a map, so this turns the UVs instead. Nothing if no material needs it.
[[nodiscard]] std::optional<ShardMeshes> with_unturned_maps(const ShardMeshes& meshes);

/// Warns of what the materials have that an OBJ file cannot hold.
void warn_of_mtl_losses(const ShardMeshes& meshes, const std::string& obj_name, Warnings& warnings);

}  // namespace shatter
