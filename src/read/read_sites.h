#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/vec.h"
#include "read/input_files.h"

namespace shatter {

/// At least one point, from a file with `x y z` on each line, as people and spreadsheets save it.
[[nodiscard]] std::vector<Vec3> read_sites(InputFiles& files, const std::string& path);

/// The same for decoded text; `path` is for messages.
[[nodiscard]] std::vector<Vec3> parse_sites(std::string_view text, std::string_view path);

}  // namespace shatter
