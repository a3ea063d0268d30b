#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/warnings.h"
#include "geometry/animated_model.h"
#include "read/animation/keys.h"
#include "read/mesh/mesh_formats.h"

namespace shatter {

/// An animation as its file lists it.
struct ListedAnimation {
  std::string name;
  std::vector<Index> nodes;  ///< Those that it has keys for, each once.
  TakeTimes times;
  bool loop = false;
  std::optional<std::pair<Index, double>> morph;  ///< A node, and when its mesh first changes.
};

/// What moves one object of a mesh file.
struct ObjectRig {
  Carrier carrier;              ///< For the vertices that no joint moves.
  std::vector<Carrier> joints;  ///< As Mesh::skin counts them.
};

/// What each format makes of a file with animation.
struct Rig {
  MeshFile file;                   ///< Each object is in a space of its own.
  std::vector<ObjectRig> objects;  ///< Per object of `file`.
  std::vector<std::string> node_names;
  Affine to_metres;  ///< From the unit and the axes that the file declares.
  std::vector<ListedAnimation> animations;

  /// Plays these animations together.
  std::function<NodePlacer(std::span<const Index>)> play;
};

/// Each needs MeshSource::unposed, and leaves `file` to go through finish_mesh().
[[nodiscard]] Rig read_gltf_rig(MeshSource source, Warnings& warnings);
[[nodiscard]] Rig read_fbx_rig(MeshSource source, Warnings& warnings);

/// Moves the objects of `file` by the rows of a table. With `own_spaces`, a row places an object's
/// own space; otherwise the mesh shows each object as its first row has it.
[[nodiscard]] Rig read_table_rig(MeshFile file, std::string_view text, const std::string& path,
                                 int fps, bool own_spaces, Warnings& warnings);

/// Nodes in an order in which each follows its parent. Throws if some are their own ancestors.
[[nodiscard]] std::vector<Index> parents_first(std::span<const Index> parents,
                                               const FileLine& where);

/// Throws an input error unless there are times, and they are finite and never go back.
void check_key_times(std::span<const double> times, std::string_view node, const FileLine& where);

/// Throws an input error that names the first key that is not finite.
void check_key_values(std::span<const float> values, std::span<const double> times,
                      std::string_view node, const FileLine& where);

}  // namespace shatter
