#pragma once

#include "encode/options.h"
#include "geometry/box.h"
#include "geometry/surface.h"
#include "image/image.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// A texture, and all that it takes to play it. Any but a classic image repeats the rest itself.
struct Animation {
  Encoding encoding = Encoding::dense;
  Image image;
  Index shard_count = 0;
  int frame_count = 0;
  int fps = 60;
  Box position_box;  ///< What the position bytes of a classic texture span; otherwise empty.
};

/// U of a vertex in the merged mesh: 0 on the original surface, 1 on a cut face that is never
/// hidden, and 2 + its crack on any other. It does not depend on the motion.
[[nodiscard]] constexpr float playback_u(bool interior, Index crack) {
  if (!interior) return 0;
  return crack == no_index ? 1 : static_cast<float>(crack + 2);
}

/// The same, but that a vertex that bends has 2 + its blend, which is negated on the original
/// surface.
[[nodiscard]] constexpr float playback_u(const ShardVertex& vertex) {
  if (vertex.blend == no_index) return playback_u(vertex.interior, vertex.crack);
  return static_cast<float>(vertex.blend + 2) * (vertex.interior ? 1.F : -1.F);
}

/// The crack that `playback_u` stands for, or no_index.
[[nodiscard]] constexpr Index crack_at(float u) {
  return u > 1.5F && u < 0x1p24F ? static_cast<Index>(u - 1.5F) : no_index;
}

/// V of every vertex of a shard in the merged mesh.
[[nodiscard]] constexpr float playback_v(Index shard, Index shard_count) {
  return static_cast<float>((shard + 0.5) / shard_count);
}

}  // namespace shatter
