#pragma once

#include <string>
#include <vector>

#include "base/value.h"
#include "command.h"
#include "recipe/key_tree.h"

namespace shatter::cli {

/// In roff.
[[nodiscard]] std::string manual_page(const std::vector<Command>& commands);

[[nodiscard]] std::string bash_completion(const std::vector<Command>& commands);
[[nodiscard]] std::string zsh_completion(const std::vector<Command>& commands);
[[nodiscard]] std::string fish_completion(const std::vector<Command>& commands);

/// A JSON Schema, draft 7, for editors. It leaves the rules that span several keys to the program.
[[nodiscard]] Value recipe_schema(const KeyTree& keys);

/// In Markdown.
[[nodiscard]] std::string recipe_reference(const KeyTree& keys);

}  // namespace shatter::cli
