#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/output_file.h"
#include "geometry/mesh.h"

namespace shatter {

/// `name` as one line of valid UTF-8 that no OBJ or MTL reader can take for more than a name.
[[nodiscard]] std::string plain_name(std::string_view name);

/// A plain and distinct name for each material. Interiors have first claim to their own.
[[nodiscard]] std::vector<std::string> material_names(std::span<const Material> materials);

/// The first line of an MTL whose materials have maps that it leaves out.
inline constexpr std::string_view mtl_lacks_maps =
    "# The UVs of this OBJ hold playback data, so its maps are only in the GLB.\n";

/// STEM.mtl. With `with_maps`, copies of the materials' images follow it, in STEM.textures/.
[[nodiscard]] OutputFiles mtl_files(std::span<const Material> materials,
                                    std::span<const std::string> names, const std::string& stem,
                                    bool with_maps);

}  // namespace shatter
