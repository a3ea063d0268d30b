#pragma once

#include <string>

#include "base/output_file.h"
#include "stress/solve/field.h"

namespace shatter {

/// NAME.stress.msh with the fields, NAME.stress.mesh with the elements alone, and NAME.stress.png.
[[nodiscard]] OutputFiles stress_files(const StressField& field, const std::string& name);

}  // namespace shatter
