#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// Mends what editors and habits put into a recipe, where only one reading is possible: typographic
/// quotes and minus signs, the lone backslashes of a Windows path, and a decimal comma or a bare
/// point in a value that stands alone. Valid TOML is unchanged, and every line keeps its number.
[[nodiscard]] std::string mend_toml(std::string_view text);

/// Undoes the escapes that TOML finds in a Windows path such as "models\table.obj".
[[nodiscard]] std::string unescaped_path(std::string_view path);

}  // namespace shatter
