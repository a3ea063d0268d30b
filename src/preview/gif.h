#pragma once

#include <string>

#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// A bake as a looping GIF, from the start until it has come to rest.
[[nodiscard]] std::string draw_gif(const Clip& clip, const Animation& animation,
                                   const PreviewOptions& options);

}  // namespace shatter
