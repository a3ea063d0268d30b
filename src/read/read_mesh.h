#pragma once

#include <string>
#include <vector>

#include "base/warnings.h"
#include "geometry/mesh.h"
#include "read/input_files.h"
#include "read/options.h"

namespace shatter {

/// A mesh as its file has it: unrepaired, with its triangles in file order.
struct MeshFile {
  Mesh mesh;
  std::string format;  ///< "obj", "gltf", "fbx", "stl", "ply", "off" or "vox".

  /// Whether the triangles are ours, not the file's: it held polygons or voxels.
  bool triangulated = false;

  /// Per object: the names of the nodes above it. Empty for a format with no hierarchy.
  std::vector<std::vector<std::string>> object_parents;
};

/// Reads a mesh with its materials and their images. The result has at least one triangle, finite
/// positions and valid indices; otherwise this throws an input error that names the cause.
/// `close_each_object` is for voxels: see voxel_surface().
[[nodiscard]] MeshFile read_mesh(InputFiles& files, const std::string& path,
                                 const ModelOptions& options, Warnings& warnings,
                                 bool close_each_object = false);

/// Whether `path` ends in the extension of a format that read_mesh knows.
[[nodiscard]] bool has_mesh_extension(const std::string& path);

}  // namespace shatter
