#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// For each object, whether its name or that of a node above it matches one of `patterns`, in
/// which * and ? are wildcards. `parents` is per object, or empty. Throws a request error that
/// lists the names if a pattern matches nothing.
[[nodiscard]] std::vector<bool> choose_objects(std::span<const std::string> objects,
                                               std::span<const std::vector<std::string>> parents,
                                               std::span<const std::string> patterns,
                                               std::string_view path);

}  // namespace shatter
