#pragma once

#include <string>
#include <vector>

#include "base/warnings.h"
#include "encode/animation.h"
#include "scene/shard_mesh.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// A texture, and what decoding it showed.
struct Encoded {
  Animation animation;
  double tolerance = 0;  ///< The one in force. It does not bind a classic texture.
  double max_error = 0;  ///< From the simulation, over all vertices and frames.
  Box bounds;            ///< Holds every vertex at every time, between frames too.
  bool hides_faces = false;
};

/// The one that `options` set, or else the default for these shards.
[[nodiscard]] double tolerance_for(const EncodeOptions& options, const ShardMeshes& meshes);

[[nodiscard]] std::string png_of(const Animation& animation);

/// Throws if it is already certain, before simulating, that no texture will do.
void check_texture_fits(const EncodeOptions& options, std::size_t shard_count, int frame_count);

/// The size if every shard moved in every frame, whatever the limit. Exact for a classic texture.
[[nodiscard]] ImageSize estimate_texture_size(const EncodeOptions& options, std::size_t shard_count,
                                              int frame_count);

/// Throws ErrorKind::unmet if the tolerance cannot be kept, and ErrorKind::request if the texture
/// is too large. `gravity`, in the clip's own seconds, lets a keyed texture leave out free fall.
[[nodiscard]] Encoded encode(const Fracture& fracture, const ShardMeshes& meshes,
                             const Tracks& tracks, const Vec3& gravity,
                             const EncodeOptions& options, Warnings& warnings);

}  // namespace shatter
