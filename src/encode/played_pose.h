#pragma once

#include "geometry/rotation.h"

namespace shatter {

/// What the shader does to the vertices of one shard.
struct PlayedPose {
  Vec3 pivot;   ///< The point, at rest, that the rotation is about.
  Vec3 offset;  ///< How far that point has moved.
  Quat rotation;
  Vec3 centre;  ///< The point, at rest, that the shard shrinks to.
  double scale = 1;

  [[nodiscard]] Vec3 place(const Vec3& rest) const {
    const Vec3 arm = (scale < 1 ? lerp(centre, rest, scale) : rest) - pivot;
    return pivot + offset + rotate(rotation, arm);
  }
};

}  // namespace shatter
