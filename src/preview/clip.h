#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "base/value.h"
#include "encode/animation.h"
#include "geometry/rotation.h"
#include "preview/scene.h"

namespace shatter {

/// Which shard a vertex moves with, and what it lies on.
struct VertexRole {
  Index shard = 0;
  float u = 0;  ///< As playback_u() gives it.
};

struct ClipShard {
  Vec3 pivot;
  double volume = 0;
  Box box;  ///< At rest.
};

/// A projectile or a collider.
struct ClipProp {
  Scene shape;  ///< About its centre.
  bool is_projectile = false;
  int first_frame = 0;
  std::vector<Pose> path;  ///< Per frame; the last holds.

  [[nodiscard]] Pose pose_at(double frame) const;
};

/// A bake or a fracture, read back from its files.
struct Clip {
  Scene model;                    ///< Intact, with the ground.
  std::vector<VertexRole> roles;  ///< Per vertex of the model.
  std::vector<ClipShard> shards;
  Box box;
  std::optional<Animation> animation;  ///< A fracture has none.
  std::vector<ClipProp> props;
};

/// The keys, under `files` in a manifest, of the files that previews read.
[[nodiscard]] std::vector<std::string> clip_file_keys();

/// Throws an input error if the manifest or a file is damaged.
[[nodiscard]] Clip load_clip(const Value& manifest, const OutputFiles& files);

}  // namespace shatter
