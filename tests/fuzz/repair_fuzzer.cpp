#include "fuzzing.h"
#include "geometry/measure.h"
#include "repair/repair.h"

/// Each byte is a corner on a small lattice, where triangles coincide, touch and cross all the
/// time.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  if (size < 3 || size > 120) return 0;
  Mesh mesh;
  for (int i = 0; i < 256; ++i) {
    const double crack = (i >> 6) * 1e-3;
    mesh.surface.positions.push_back({(i & 3) + crack, 1.0 * (i >> 2 & 3), 1.0 * (i >> 4 & 3)});
  }
  for (std::size_t i = 0; i + 3 <= size; i += 3) {
    mesh.surface.triangles.push_back({data[i], data[i + 1], data[i + 2]});
  }
  mesh.uvs.resize(3 * mesh.surface.triangles.size());
  mesh.normals.resize(mesh.uvs.size());
  return fuzzing::parse_or_refuse(data, size, [&](std::string_view /*bytes*/) {
    // Remeshing is too slow to fuzz, and closed by construction.
    RepairReport report;
    const Mesh solid = repair(mesh, {.last = RepairStep::thicken}, report).mesh;
    fuzzing::require_valid(solid);
    fuzzing::require(is_closed(solid.surface) && volume_of(solid.surface) > 0);
  });
}
