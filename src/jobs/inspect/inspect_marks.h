#pragma once

#include <string>

#include "base/output_file.h"
#include "repair/diagnose.h"

namespace shatter {

/// STEM.obj and STEM.mtl: the mesh in grey, with an object of its own colour for each kind of
/// fault. Faulty edges and collapsed triangles are drawn as thin bars, since many viewers skip
/// lines.
[[nodiscard]] OutputFiles marks_files(const Diagnosis& diagnosis, const std::string& stem);

}  // namespace shatter
