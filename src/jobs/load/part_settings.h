#pragma once

#include "jobs/load/load_settings.h"

namespace shatter {

/// A material as a part, with the images of its interior loaded or made.
[[nodiscard]] Part load_material(const MaterialOptions& material, InputFiles& files);

/// Fills in the parts and coats of `settings`, whose top-level part is set: one for each
/// `[[part]]`, then one for what those leave, then one for each coat. The files of their levels are
/// not loaded yet.
void add_part_settings(StageSettings& settings, const Recipe& recipe, InputFiles& files);

}  // namespace shatter
