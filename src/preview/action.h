#pragma once

#include <vector>

#include "encode/player.h"
#include "preview/camera.h"
#include "preview/clip.h"

namespace shatter {

/// Points around the shards that are worth looking at in a frame: all but the few that have flown
/// far from the rest. With the ground below them, if that is near.
[[nodiscard]] std::vector<Vec3> subject_at(const Clip& clip, const Player& player, double frame);

/// The same for the whole clip, for a camera that stays put. It lets go of what keeps on falling.
[[nodiscard]] std::vector<Vec3> subject_throughout(const Clip& clip, const Player& player);

/// The usual view of the model, or the one from behind if most of it stays to hide its debris.
[[nodiscard]] ViewAngles best_view(const Clip& clip);

/// The frame after which nothing moves that could be noticed.
[[nodiscard]] int last_moving_frame(const Clip& clip, const Player& player);

/// At most `count` frames that tell the story: the first, the last, and more where more happens.
[[nodiscard]] std::vector<double> telling_frames(const Clip& clip, const Player& player, int count);

}  // namespace shatter
