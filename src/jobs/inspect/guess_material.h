#pragma once

#include <optional>
#include <string_view>

#include "recipe/tables/material_keys.h"

namespace shatter {

/// What a name such as "M_OakPlanks.001" says that a thing is made of. A word for a substance
/// outweighs one for a thing, so "StoneWall" is stone, and "Wall" is brick.
[[nodiscard]] std::optional<MaterialPreset> material_named(std::string_view name);

}  // namespace shatter
