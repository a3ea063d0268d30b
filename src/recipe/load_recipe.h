#pragma once

#include <string>
#include <string_view>

#include "base/value.h"
#include "read/input_files.h"
#include "recipe/override.h"
#include "recipe/recipe.h"

namespace shatter {

/// The checked recipe for a command's INPUT, which is a .toml file, a mesh, or empty for none. A
/// mesh gets the default blast. The mesh is opened only if the recipe names a marker in it.
[[nodiscard]] Recipe load_recipe(InputFiles& files, const std::string& input,
                                 const Overrides& overrides = {});

/// The same from a recipe's text. `path` is for messages, the default name and relative paths.
[[nodiscard]] Recipe load_recipe_text(InputFiles& files, std::string_view text,
                                      const std::string& path, const Overrides& overrides = {});

/// The same for a recipe with no markers, so that no file is opened.
[[nodiscard]] Recipe parse_recipe(std::string_view text, const std::string& path = "recipe.toml",
                                  const Overrides& overrides = {});

[[nodiscard]] bool is_recipe_path(std::string_view path);

/// A stem for output files from any file's path: valid UTF-8, with no control character.
[[nodiscard]] std::string default_name(std::string_view path);

/// Throws a request error if `name` cannot be the stem of output files.
void check_name(const std::string& name);

/// Every key that applies, with the value in force. Paths are cut to their base names.
[[nodiscard]] Value resolved(const Recipe& recipe);

}  // namespace shatter
