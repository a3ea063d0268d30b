#include "fuzzing.h"
#include "geometry/measure.h"
#include "read/mesh/voxels.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    const Mesh mesh = voxel_surface(parse_vox(bytes, "input"));
    fuzzing::require_valid(mesh);
    fuzzing::require(is_closed(mesh.surface));
  });
}
