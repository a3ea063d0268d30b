#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "base/warnings.h"
#include "emit/engines/adapter_clips.h"
#include "encode/animation.h"
#include "geometry/mesh.h"

namespace shatter {

/// A level of detail after the main mesh.
struct AdapterLevel {
  double deviation = 0;  ///< Metres.
  std::vector<Index>
      materials;  ///< Those that it uses, by their place in AdapterSource::materials.
};

/// What an engine's adapter needs to know about a bake.
struct AdapterSource {
  std::string name;          ///< The stem of the bake's files.
  const OutputFiles& files;  ///< Those that have been made so far.
  const Animation& animation;
  Box rest_bounds;
  Box bounds;  ///< Of the whole playback.
  std::optional<double> ground;

  std::vector<Material> materials;  ///< Those that the merged OBJ uses, in its order.
  Color interior_color;
  bool double_sided = false;
  int lookup_set = 2;  ///< As in ShardMeshes.
  std::vector<AdapterClip> clips;
  std::vector<AdapterLevel> lods;

  [[nodiscard]] double duration() const { return (animation.frame_count - 1.0) / animation.fps; }

  /// What this bake's name has beyond its meshes', such as ".v2" for a variant; mostly nothing.
  [[nodiscard]] std::string variant_suffix() const;

  /// The decoder, and after it shaders/engines/lookup.glsl.
  [[nodiscard]] std::string decoder() const;

  /// The same for poses that an adapter has unpacked, but for the constants that unpacked.glsl
  /// needs first. Empty if this encoding has nothing to unpack.
  [[nodiscard]] std::string unpacked_decoder() const;
};

/// Each gives all the files of one --target, by key and without their names.
[[nodiscard]] OutputFiles three_files(const AdapterSource& source);
[[nodiscard]] OutputFiles babylon_files(const AdapterSource& source);
[[nodiscard]] OutputFiles godot_files(const AdapterSource& source);
[[nodiscard]] OutputFiles unreal_files(const AdapterSource& source, Warnings& warnings);

/// `identity` tells this bake from others of its name, since GUIDs must differ within a project.
[[nodiscard]] OutputFiles unity_files(const AdapterSource& source, const std::string& identity,
                                      Warnings& warnings);

}  // namespace shatter
