#pragma once

#include "read/gltf/gltf_file.h"

namespace shatter {

/// The scene as one mesh, with an object for each node that has faces, and for each GPU instance.
/// A skinned mesh stands in the pose of its joints, and its weights count in its skin's joints.
/// With MeshSource::unposed, each object stays in the space of its node.
[[nodiscard]] MeshFile flatten_gltf(const GltfFile& file, Warnings& warnings);

}  // namespace shatter
