#pragma once

#include "scene/shards.h"

namespace shatter {

/// Takes from each shard of a fracture that has not been cut yet what the later shards overlap. A
/// shard may become several, or vanish. Overlaps no deeper than a mesh file's rounding stay.
void carve_overlaps(Fracture& fracture);

/// All of `space`, which holds `hole`, but `hole` itself. Its origins are the other sides of the
/// facets of `hole`, and the first of those for the sides of `space`.
[[nodiscard]] Piece space_outside(Piece hole, const Box& space);

/// How far the rounding in a mesh file may have moved a point within `bounds`.
[[nodiscard]] double file_rounding(const Box& bounds);

}  // namespace shatter
