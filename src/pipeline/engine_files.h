#pragma once

#include "base/output_file.h"
#include "base/warnings.h"
#include "encode/encode.h"
#include "recipe/recipe.h"

namespace shatter {

/// A bake's files for the extras glb, skinned and dust, and for every target. The targets godot,
/// unity and unreal bring the GLB with them.
[[nodiscard]] OutputFiles engine_files(const Recipe& recipe, const Fracture& fracture,
                                       const ShardMeshes& meshes, const Tracks& tracks,
                                       const Encoded& encoded, Warnings& warnings);

/// A fracture's files for the extra glb.
[[nodiscard]] OutputFiles engine_files(const Recipe& recipe, const Fracture& fracture,
                                       const ShardMeshes& meshes, Warnings& warnings);

}  // namespace shatter
