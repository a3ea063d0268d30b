#pragma once

#include "base/output_file.h"
#include "jobs/job.h"

namespace shatter {

/// A pattern's cells as a mesh.
struct PatternMesh {
  OutputFile file;
  std::size_t cell_count = 0;
};

/// The cells of the recipe's first level, in a box just around its model. With no model, the box
/// is a cube of 1 m about the origin, and so is the pattern.
[[nodiscard]] PatternMesh make_pattern(const Job& job);

}  // namespace shatter
