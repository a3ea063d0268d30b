#pragma once

#include <string>

#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// What a page draws a bake from, as `Model` and `Motion` in shaders/viewer/stage.js. Bakes of one
/// mesh share the first.
[[nodiscard]] Value page_model(const Clip& clip);
[[nodiscard]] Value page_motion(const std::string& name, const Clip& clip,
                                const Animation& animation, const Value& manifest,
                                const OutputFiles& files, const PreviewOptions& options);

/// One page that plays a bake with the decoder that engines get, and needs no other file.
[[nodiscard]] std::string viewer_page(const std::string& name, const Clip& clip,
                                      const Animation& animation, const Value& manifest,
                                      const OutputFiles& files, const PreviewOptions& options);

}  // namespace shatter
