// Cuts a solid of blocks with planes through its corners, edges and faces, then joins the pieces.
// The first eight bytes choose the blocks, and each further four a plane.

#include "cut/join.h"
#include "cut/plane/clip.h"
#include "fuzzing.h"
#include "geometry/measure.h"
#include "support/solids.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  if (size < 12 || size > 48) return 0;
  const Surface solid = testing::blocks(
      4, [=](int x, int y, int z) { return (data[2 * z + y / 2] >> (x + y % 2 * 4) & 1) != 0; });

  std::vector<Piece> pieces{as_piece(solid)};
  for (std::size_t i = 8; i + 4 <= size; i += 4) {
    const Vec3 direction{data[i] % 5 - 2.0, data[i + 1] % 5 - 2.0, data[i + 2] % 5 - 2.0};
    const Vec3 normal = normalized(direction);
    const Plane plane =
        plane_through(Vec3{2, 2, 2} + direction * (data[i + 3] % 9 / 4.0 - 1), normal);
    const auto facet = static_cast<Facet>(i);
    Piece& chosen = pieces[data[i + 3] / 9 % pieces.size()];
    Piece above = clip(chosen, std::array{Wall{plane.flipped(), other_side(facet)}});
    chosen = clip(chosen, std::array{Wall{plane, facet}});
    pieces.push_back(std::move(above));
  }

  double volume = 0;
  double outer_area = 0;
  std::vector<const Piece*> all;
  for (const Piece& piece : pieces) {
    fuzzing::require(is_closed(piece.surface));
    volume += volume_of(piece.surface);
    for (std::size_t t = 0; t < piece.origins.size(); ++t) {
      if (!piece.origins[t].is_cut()) outer_area += length(piece.surface.area_vector(t));
    }
    all.push_back(&piece);
  }
  fuzzing::require(std::abs(volume - volume_of(solid)) < 1e-4);
  fuzzing::require(std::abs(outer_area - area_of(solid)) < 1e-4);

  const Piece joined = join_pieces(all);
  fuzzing::require(is_closed(joined.surface));
  fuzzing::require(std::abs(volume_of(joined.surface) - volume) < 1e-4);
  return 0;
}
