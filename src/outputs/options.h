#pragma once

#include <string>
#include <vector>

namespace shatter {

/// What to write beside the usual files.
struct OutputOptions {
  std::vector<std::string> emit;     ///< As for --emit, such as "glb".
  std::vector<std::string> targets;  ///< As for --target, such as "godot".
  int dust_points = 4000;
  int hull_vertices = 32;
};

}  // namespace shatter
