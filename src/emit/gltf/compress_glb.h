#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// A GLB of ours with KHR_mesh_quantization and EXT_meshopt_compression. Positions are rounded to
/// a power of two no more than `position_step`, and stay floats in the model's own space, which the
/// shader needs. Normals and tangents get 8 bits, and UVs 14 after the point, which leaves the
/// lookups exact.
[[nodiscard]] std::string compress_glb(std::string_view glb, double position_step);

}  // namespace shatter
