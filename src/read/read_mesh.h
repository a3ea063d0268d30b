#pragma once

#include <string>
#include <vector>

#include "base/warnings.h"
#include "geometry/affine.h"
#include "geometry/mesh.h"
#include "read/input_files.h"
#include "read/options.h"

namespace shatter {

/// A node of a file's hierarchy, which may be an empty.
struct NamedPlace {
  std::string name;
  Affine place;  ///< From the node's own space to that of the mesh.
  Index parent = no_index;
  Index number = 0;  ///< The file's own index for it.
};

/// A mesh as its file has it: unrepaired, with its triangles in file order.
struct MeshFile {
  Mesh mesh;
  std::string format;  ///< "obj", "gltf", "fbx", "stl", "ply", "off" or "vox".

  /// Whether the triangles are ours, not the file's: it held polygons or voxels.
  bool triangulated = false;

  /// Per object: the names of the nodes above it. Empty for a format with no hierarchy.
  std::vector<std::vector<std::string>> object_parents;

  /// Per object of a glTF file: the name of its mesh, if that has one.
  std::vector<std::string> object_mesh_names;

  /// Per object: whether the file hides it, or holds it as a lower level of detail. May be empty.
  std::vector<bool> object_is_hidden;

  /// The nodes of the scene, whether or not their faces were kept; parents come first. Empty for a
  /// format with no hierarchy.
  std::vector<NamedPlace> nodes;

  std::vector<Index> object_node;  ///< Per object: its place in `nodes`, if there are any.

  /// Per object of an FBX file: the names of the joints, as its Mesh::skin counts them.
  std::vector<std::vector<std::string>> object_joints;

  std::vector<std::string> animations;  ///< The names of those that the file holds.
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
