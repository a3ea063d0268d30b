#pragma once

#include "image/image.h"
#include "preview/camera.h"
#include "preview/scene.h"

namespace shatter {

/// A lit, shadowed and anti-aliased picture, drawn on one thread with no GPU.
[[nodiscard]] Image render(const Scene& scene, const Camera& camera);

/// The same, with the whole scene in view from `angles`, or else from those of view_for().
[[nodiscard]] Image render(const Scene& scene, int width, int height,
                           const std::optional<ViewAngles>& angles = {});

}  // namespace shatter
