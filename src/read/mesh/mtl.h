#pragma once

#include <span>
#include <string>
#include <vector>

#include "read/mesh/mesh_formats.h"

namespace shatter {

/// Completes each of `materials` from its namesake in an OBJ file's `libraries`. What is missing
/// stays as it is, with a warning.
void apply_mtl_libraries(const MeshSource& source, std::span<const std::string> libraries,
                         std::vector<Material>& materials, Warnings& warnings);

}  // namespace shatter
