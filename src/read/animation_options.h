#pragma once

#include <optional>
#include <string>
#include <vector>

namespace shatter {

/// Which of a file's motion to take, and how.
struct AnimationOptions {
  std::optional<int> fps;          ///< Unset, it is the rate of the file's keys.
  std::vector<std::string> clips;  ///< By name, in this order. Empty takes all.
  std::vector<std::string> loops;  ///< The names of those that loop.

  /// Whether all animations play together. Unset, only those that Blender split up by object do.
  std::optional<bool> merge;

  std::string transforms;          ///< A table of poses, in place of the file's own animation.
  std::optional<bool> own_spaces;  ///< As for read_table_rig().
};

}  // namespace shatter
