// Each four bytes are a tetrahedron with its corners on a coarse lattice, so nearly everything that
// can coincide does. They may overlap, be flat, and face inward.

#include "cut/boolean/intersect.h"
#include "cut/boolean/unite.h"
#include "cut/plane/clip.h"
#include "fuzzing.h"
#include "geometry/measure.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

Surface lattice_tetrahedra(std::span<const std::uint8_t> bytes) {
  Surface surface;
  for (int i = 0; i < 64; ++i) {
    surface.positions.push_back(Vec3{1.0 * (i & 3), 1.0 * (i >> 2 & 3), 1.0 * (i >> 4)} / 3);
  }
  for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
    const auto [a, b, c, d] =
        std::array<Index, 4>{bytes[0] % 64U, bytes[1] % 64U, bytes[2] % 64U, bytes[3] % 64U};
    surface.triangles.insert(surface.triangles.end(), {{a, c, b}, {a, b, d}, {a, d, c}, {b, c, d}});
  }
  return surface;
}

/// The parts inside and outside any closed cutter add up to the solid.
void require_halves_add_up(const Surface& solid, Surface cutter) {
  const Piece inside = intersect(as_piece(solid), as_piece(cutter));
  flip(cutter);
  append(cutter, box_surface({{-1, -1, -1}, {2, 2, 2}}));
  const Piece outside = intersect(as_piece(solid), as_piece(cutter));
  fuzzing::require(is_closed(inside.surface) && is_closed(outside.surface));
  fuzzing::require(
      std::abs(volume_of(inside.surface) + volume_of(outside.surface) - volume_of(solid)) < 1e-4);
}

}  // namespace
}  // namespace shatter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span bytes(data, std::min<std::size_t>(size, 40));
  const shatter::Surface solid = shatter::lattice_tetrahedra(bytes.first(bytes.size() / 2));
  shatter::require_halves_add_up(solid, shatter::lattice_tetrahedra(bytes.last(bytes.size() / 2)));
  const shatter::Union united = shatter::unite(solid);
  shatter::fuzzing::require(is_closed(united.piece.surface));
  // With a volume above zero, the winding number is positive somewhere.
  shatter::fuzzing::require(united.outcome != shatter::Union::Outcome::failed ||
                            volume_of(solid) < 1e-3);
  return 0;
}
