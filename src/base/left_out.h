#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/warnings.h"

namespace shatter {

/// Adds `what`, such as "its cameras", to the one warning of what was not kept of a file.
void note_left_out(Warnings& warnings, std::string_view path, std::string_view what);

/// Such as: the objects 'a', 'b' and 3 more. `kind` is in the singular.
[[nodiscard]] std::string named_few(std::string_view kind, std::span<const std::string> names);

}  // namespace shatter
