#pragma once

#include <string_view>

#include "base/value.h"
#include "base/warnings.h"
#include "emit/engines/adapters.h"

namespace shatter {

/// What Unity's importer and Unreal's script need beside the GLB and the texture, as
/// shaders/engines/unity/package/Editor/ShatterBake.cs lists it. Warns of what the materials that
/// they build cannot show, in the name of `engine`.
[[nodiscard]] Value bake_description(const AdapterSource& source, std::string_view engine,
                                     Warnings& warnings);

/// The opacity that stands for a material's transmission where there is no refraction.
[[nodiscard]] float glass_opacity(const Material& material);

}  // namespace shatter
