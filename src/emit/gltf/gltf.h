#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/warnings.h"
#include "scene/detail_level.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// What every GLB is made from.
struct GltfSource {
  std::string_view name;
  const ShardMeshes& meshes;
  std::span<const DetailLevel> lods;
};

/// One mesh with a primitive per material. TEXCOORD_1 is packed_lookup() of each vertex's shard,
/// and with `cracks` TEXCOORD_2 is packed_lookup() of its playback_u(), and
/// ShardMeshes::lookup_set() has its blend. Each level of detail is a node outside the scene, which
/// the main node lists in MSFT_lod.
[[nodiscard]] std::string merged_glb(const GltfSource& source, bool cracks, Warnings& warnings);

/// One mesh that needs no shader.
[[nodiscard]] std::string static_glb(const GltfSource& source, Warnings& warnings);

/// One skinned mesh with a joint per shard, and an animation per clip. No vertex strays more than
/// `tolerance` from `tracks` at any frame.
[[nodiscard]] std::string skinned_glb(const GltfSource& source, const Tracks& tracks,
                                      double tolerance, Warnings& warnings);

/// A node per shard, with its origin at the shard's centre of mass.
[[nodiscard]] std::string shards_glb(const GltfSource& source, std::span<const Shard> shards,
                                     Warnings& warnings);

/// A whole number as a UV that survives half floats, up to 131,071, and a flip of V.
/// shaders/engines/lookup.glsl undoes it.
[[nodiscard]] constexpr Vec2f packed_lookup(Index number) {
  const Index column = number % 256 + number / 32768 * 256;
  const Index row = number / 256 % 128;
  return {(static_cast<float>(column) + 0.5F) / 256, (static_cast<float>(row) + 0.5F) / 256};
}

}  // namespace shatter
