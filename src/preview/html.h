#pragma once

#include <string>

#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// One page that plays a bake with the decoder that engines get, and needs no other file.
[[nodiscard]] std::string viewer_page(const std::string& name, const Clip& clip,
                                      const Animation& animation, const Value& manifest,
                                      const OutputFiles& files, const PreviewOptions& options);

}  // namespace shatter
