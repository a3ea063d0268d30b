#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// Names, and the numbers of items in lists: {"force", "0", "at"}.
using KeyPath = std::vector<std::string>;

/// Where a table or a value stands in the text of a recipe, in bytes.
struct TomlEntry {
  enum class Form {
    header,  ///< [table] or [[table]]
    line,    ///< key = value
    member,  ///< The same inside braces.
    item     ///< A value inside brackets.
  };

  Form form = Form::line;
  KeyPath path;
  std::size_t depth = 0;  ///< How much of the path is that of the table or list that holds it.
  std::size_t begin = 0, value = 0, end = 0;
};

/// In the order in which they begin. `text` should be TOML; for other text the result means little.
[[nodiscard]] std::vector<TomlEntry> toml_layout(std::string_view text);

}  // namespace shatter
