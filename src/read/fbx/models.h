#pragma once

#include "read/fbx/document.h"
#include "read/read_mesh.h"

namespace shatter {

/// What an FBX file says of one of the nodes that assimp made from it.
struct FbxModel {
  const FbxObject* object = nullptr;  ///< Null for the root, and for assimp's nodes for pivots.
  bool is_hidden = false;  ///< It or a node above is invisible, or a lower level of detail.
};

/// One for each of `nodes`.
[[nodiscard]] std::vector<FbxModel> match_fbx_models(const FbxDocument& document,
                                                     const std::vector<NamedPlace>& nodes);

/// How far each of a model's blend shapes is applied when no animation plays, by its name.
[[nodiscard]] std::map<std::string, double> shape_weights(const FbxDocument& document,
                                                          const FbxObject& model);

/// For each joint of a model's skin, by name: where it takes the mesh when no animation plays.
/// `places` has each model's place in the scene.
[[nodiscard]] std::map<std::string, Affine> joint_places(
    const FbxDocument& document, const FbxObject& model,
    const std::map<const FbxObject*, Affine>& places);

}  // namespace shatter
