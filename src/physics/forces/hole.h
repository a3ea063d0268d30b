#pragma once

#include "physics/breaking/chunks.h"
#include "physics/forces/blast.h"

namespace shatter {

/// A hole that a blast has made through something that still stands. Rigid pieces that flew apart
/// inside it would wedge, where real ones grind their way out.
class Hole {
 public:
  /// Call when the blast has broken its bonds, in `frame`.
  Hole(const Chunks& chunks, int frame);

  /// Turns the kick of a shard that lay in the hole along the way out.
  [[nodiscard]] Kick steered(Index shard, const Kick& kick) const;

 private:
  [[nodiscard]] bool was_freed(Index shard) const;

  const Chunks* chunks_;
  int frame_;
  std::optional<Vec3> axis_;  ///< None unless a rim goes all the way round.
};

}  // namespace shatter
