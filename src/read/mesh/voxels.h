#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/mesh.h"

namespace shatter {

/// The unit cube from `at` to `at` + (1, 1, 1).
struct Voxel {
  std::array<int, 3> at{};  ///< With Y up.
  std::uint8_t color = 0;   ///< In the palette.
  Index object = 0;
};

struct Voxels {
  std::vector<Voxel> cells;  ///< Sorted by `at`, each place once.
  std::array<Color, 256> palette;
  std::vector<std::string> objects;
};

/// The visible voxels of a MagicaVoxel scene, at least one. `path` is for messages.
[[nodiscard]] Voxels parse_vox(std::string_view bytes, std::string_view path);

/// The closed surface between full and empty cells, with vertex colours. With `close_each_object`,
/// there are also faces where two objects touch.
[[nodiscard]] Mesh voxel_surface(const Voxels& voxels, bool close_each_object = false);

}  // namespace shatter
