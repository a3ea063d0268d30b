#pragma once

#include "cut/region.h"
#include "pattern/layout.h"
#include "pattern/options.h"

namespace shatter {

/// The cells of a template, moved, turned and scaled into place. What they leave of the solid stays
/// whole.
[[nodiscard]] Regions template_regions(const PatternOptions& options, const Layout& layout);

}  // namespace shatter
