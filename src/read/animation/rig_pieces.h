#pragma once

#include "read/animation/rig.h"

namespace shatter {

/// A piece for each object, and in place of a skinned one for each joint that has faces. A face
/// goes to the joint that weighs most on its first corner.
[[nodiscard]] std::vector<AnimatedPiece> pieces_of(const Rig& rig);

}  // namespace shatter
