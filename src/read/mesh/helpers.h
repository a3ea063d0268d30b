#pragma once

#include <vector>

#include "read/read_mesh.h"

namespace shatter {

/// Per object: whether a game would not draw it. It is a collision shape, a lower level of detail,
/// or hidden, by what the file says or by the names that Unreal, Unity and Godot act on.
[[nodiscard]] std::vector<bool> find_helpers(const MeshFile& file);

}  // namespace shatter
