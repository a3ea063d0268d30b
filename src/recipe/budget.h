#pragma once

#include <cstdint>
#include <optional>

namespace shatter {

/// What a bake may cost. A run that goes past one of these fails.
struct Budget {
  std::optional<std::int64_t> max_png_bytes;
  std::optional<std::int64_t> max_gpu_bytes;
  std::optional<std::int64_t> max_triangles;
  std::optional<std::int64_t> max_shards;
  std::optional<std::int64_t> max_unsettled;
  std::optional<std::int64_t> max_lost;
  std::optional<double> max_penetration;  ///< m

  /// `output.fit`: give up precision or frames, rather than fail, for a texture past its limit.
  bool fit = false;
};

}  // namespace shatter
