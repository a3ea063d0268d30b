#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "encode/saved_bake.h"
#include "end_to_end/program.h"
#include "scene/clips.h"

namespace shatter::testing {

/// The corners of the one mesh of a GltfScene, which has no symmetry.
inline constexpr std::array<Vec3, 4> wedge{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 0.5}}};

/// A small glTF file. Mesh 0 is the wedge, and mesh 1 is one of its faces.
class GltfScene {
 public:
  /// `nodes` is their JSON. Those that are no one's child are in the scene.
  explicit GltfScene(std::string_view nodes);

  /// Adds keys to the animation of this name.
  void animate(std::string_view name, int node, std::string_view path,
               const std::vector<float>& times, const std::vector<float>& values,
               std::string_view interpolation = "LINEAR");

  /// Makes node 0 a skin of the nodes 1 and 2. Corner k of the wedge follows joint 2 by
  /// `weights[k]`.
  void skin(const std::array<float, 4>& weights);

  [[nodiscard]] std::string text() const;

 private:
  std::size_t accessor(std::string_view bytes, int component, std::size_t count,
                       std::string_view type);
  std::size_t floats(const std::vector<float>& values, std::size_t width);

  Value json_;
  std::string buffer_;
};

/// Runs `shatter` on files in a folder of its own.
class InFolder : public ::testing::Test {
 protected:
  /// Runs a command on `input`, which must succeed, and reads back its bake.
  [[nodiscard]] SavedBake made(const std::string& command, const std::string& input,
                               Arguments flags = {}) const;

  /// Bakes a recipe for a mesh of samples/.
  [[nodiscard]] SavedBake baked(std::string_view mesh, std::string_view recipe,
                                Arguments flags = {}) const;

  /// The message of a run that must end with `exit_code` and write nothing.
  [[nodiscard]] std::string refusal(const Arguments& arguments, int exit_code) const;

  ScratchFolder folder;
};

/// The farthest that OpenGL plays a vertex of `shard` from where `expected` has it, over the frames
/// from `first` to `last`. That takes the vertex as the OBJ has it, and the seconds from `first`.
[[nodiscard]] double gap_from(const SavedBake& bake, Index shard, int first, int last,
                              const std::function<Vec3(const Vec3&, double)>& expected);

[[nodiscard]] Pose pose_in(const SavedBake& bake, int frame, Index shard);
[[nodiscard]] std::vector<ClipRange> clips_in(const Value& manifest);
[[nodiscard]] std::string warnings_in(const SavedBake& bake);

}  // namespace shatter::testing
