#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "encode/animation.h"
#include "geometry/rotation.h"
#include "preview/scene.h"
#include "scene/guides.h"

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
  std::vector<Vec2f> normal_uvs;  ///< Per vertex of the model: where its normal map is read.
  std::vector<ClipShard> shards;
  Box box;
  std::optional<Animation> animation;  ///< A fracture has none.
  std::vector<ClipProp> props;
  std::optional<Guides> guides;
};

/// The keys, under `files` in a manifest, of the files that previews need.
[[nodiscard]] std::vector<std::string> clip_file_keys();

/// Whether the MTL among a bake's files says that the model has maps, which it cannot hold.
[[nodiscard]] bool lacks_maps(const OutputFiles& files);

/// A GLB of ours, at rest, to serve as `maps` below.
[[nodiscard]] Mesh maps_in_glb(std::string bytes, std::string_view name);

/// `maps` is for a bake that lacks_maps(): see with_borrowed_maps(). A fracture's images are among
/// its files. Throws an input error if the manifest or a file is damaged.
[[nodiscard]] Clip load_clip(const Value& manifest, const OutputFiles& files, const Mesh* maps,
                             Warnings& warnings);

/// Gives a clip the motion, props and guides of another bake of the same mesh.
void load_motion(Clip& clip, const Value& manifest, const OutputFiles& files);

}  // namespace shatter
