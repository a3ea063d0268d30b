#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/warnings.h"

namespace shatter {

/// A rule that Make and Ninja both read the same way.
struct Depfile {
  std::string text;

  /// The symbolic links that the rule names in place of paths that it cannot spell, and those
  /// paths.
  std::vector<std::pair<std::string, std::string>> links;
};

/// The depfile for `path`, in which `target` depends on `inputs`. The first of those is the one
/// that the build names itself. Throws a request error if Make would misread `target`, or a link's
/// name.
[[nodiscard]] Depfile make_depfile(const std::string& path, const std::string& target,
                                   const std::vector<std::string>& inputs, Warnings& warnings);

}  // namespace shatter
