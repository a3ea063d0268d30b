#pragma once

#include <vector>

#include "read/read_mesh.h"

namespace shatter {

/// The name that says what an object is for. A glTF node need not have one: exporters may name
/// only its mesh, and optimizers move a mesh to a new node below the named one.
[[nodiscard]] std::string_view telling_name(const MeshFile& file, std::size_t object);

/// Per object: whether a game would not draw it. It is a collision shape, a lower level of detail,
/// or hidden, by what the file says or by the names that Unreal, Unity and Godot act on.
[[nodiscard]] std::vector<bool> find_helpers(const MeshFile& file);

}  // namespace shatter
