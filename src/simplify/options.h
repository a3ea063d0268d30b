#pragma once

#include <optional>
#include <vector>

namespace shatter {

/// The most levels of detail beside the main mesh.
inline constexpr int max_lods = 6;

/// How light the drawn mesh must be.
struct DetailOptions {
  std::optional<int> triangles;  ///< The most in the main mesh.
  std::vector<int> lods;         ///< The most in each lighter one.
  bool cull = false;  ///< Leave out cut faces that never show, and merge shards that never part.

  /// Whether the main mesh may have fewer triangles than the shards that were cut.
  [[nodiscard]] bool lightens() const { return triangles || cull; }
};

}  // namespace shatter
