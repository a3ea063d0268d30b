#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// A value from the command line, which replaces the recipe's.
struct Override {
  /// Such as "fracture.1.shards". In place of the number, "<explosion>" picks the first table of
  /// that `type`, and adds one if there is none.
  std::string key;

  /// As typed: a bare word, number or comma-separated list, or any TOML value. A path is relative
  /// to the working folder.
  std::string text;

  std::string source;  ///< What a message blames, such as "--fps".
};

/// Of two for one key, the later wins.
using Overrides = std::vector<Override>;

/// From "KEY=VALUE".
[[nodiscard]] Override parse_setting(std::string_view setting);

}  // namespace shatter
