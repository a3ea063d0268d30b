#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// What to write beside the usual files.
struct Outputs {
  std::vector<std::string> emit;     ///< As for --emit, such as "glb".
  std::vector<std::string> targets;  ///< As for --target, such as "godot".
  int dust_points = 4000;
  int hull_vertices = 32;

  [[nodiscard]] bool emits(std::string_view extra) const {
    for (const std::string& name : emit) {
      if (name == extra) return true;
    }
    return false;
  }
};

}  // namespace shatter
