#pragma once

#include <string>
#include <vector>

#include "base/input_record.h"

namespace shatter {

/// A rule for Make and Ninja: `target` depends on each of `inputs` that was found.
[[nodiscard]] std::string depfile_text(const std::string& target,
                                       const std::vector<InputRecord>& inputs);

}  // namespace shatter
