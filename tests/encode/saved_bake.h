#pragma once

#include "base/value.h"
#include "encode/animation.h"
#include "encode/gpu.h"
#include "preview/clip.h"

namespace shatter::testing {

/// A bake that was made with --emit transforms, read back from its files.
struct SavedBake {
  Value manifest;
  OutputFiles files;
  Clip clip;
  Animation animation;
  std::vector<GpuVertex> vertices;
  std::vector<Pose> poses;

  SavedBake(const std::string& folder, const std::string& name);

  [[nodiscard]] const std::string& shader() const;
  [[nodiscard]] GpuPlayer own_shader() const { return {shader(), animation.image}; }

  /// Where the simulation has a vertex.
  [[nodiscard]] Vec3 true_position(std::size_t vertex, int frame) const;

  /// The largest distance from the simulation, over the vertices that show at full size.
  [[nodiscard]] double error_on(const GpuPlayer& gpu) const;

  /// The largest distance between what two shaders make of the texture, between frames too. Hidden
  /// faces may collapse to any point, so they are left out.
  [[nodiscard]] double difference_between(const std::string& one, const std::string& other) const;
};

}  // namespace shatter::testing
