#pragma once

#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// Several moments of a bake side by side. For a fracture: its shards together, and pulled apart.
[[nodiscard]] Image draw_sheet(const Clip& clip, const PreviewOptions& options);

}  // namespace shatter
