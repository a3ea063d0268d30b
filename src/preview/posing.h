#pragma once

#include <vector>

#include "encode/player.h"
#include "preview/camera.h"
#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// The model with its shards in `poses`, and no prop.
[[nodiscard]] Scene posed_model(const Clip& clip, std::span<const PlayedPose> poses,
                                PreviewColors colors);

/// All that can be seen of a bake at a frame, which need not be whole.
[[nodiscard]] Scene scene_at(const Clip& clip, const Player& player, double frame,
                             PreviewColors colors);

/// That scene from a camera, with the guides that the options ask for.
[[nodiscard]] Image picture_at(const Clip& clip, const Player& player, double frame,
                               const Camera& camera, const PreviewOptions& options);

/// The options' angles, or else those that suit the model.
[[nodiscard]] ViewAngles angles_for(const Clip& clip, const PreviewOptions& options);

/// The options' size, or else `usual_width` across; the side that is left out follows at 4 to 3.
[[nodiscard]] ImageSize size_for(const PreviewOptions& options, int usual_width);

}  // namespace shatter
