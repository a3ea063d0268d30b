#pragma once

#include <string>
#include <string_view>

#include "base/value.h"
#include "recipe/override.h"

namespace shatter {

/// The bytes of a recipe with one key, such as "force.0.at", set to `value`, or taken out if that
/// is null. Comments, order, spelling and line ends stay. The number after a list's last adds to
/// it. The value is not checked. Throws a request error if `bytes` is not TOML, or has no place for
/// the key. `path` is for messages.
[[nodiscard]] std::string edited_recipe(std::string bytes, const std::string& path,
                                        std::string_view key, const Value& value);

/// The same for a value from the command line, whose files are relative to the recipe.
[[nodiscard]] std::string edited_recipe(std::string bytes, const std::string& path,
                                        const Override& setting);

}  // namespace shatter
