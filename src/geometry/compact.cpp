#include "geometry/compact.h"

namespace shatter {

std::vector<Index> drop_unused_positions(Surface& surface) {
  std::vector<Index> new_index(surface.positions.size(), no_index);
  for (const Triangle& triangle : surface.triangles) {
    for (const Index corner : triangle) new_index[corner] = 0;
  }
  Index kept = 0;
  for (std::size_t i = 0; i < new_index.size(); ++i) {
    if (new_index[i] == no_index) continue;
    surface.positions[kept] = surface.positions[i];
    new_index[i] = kept++;
  }
  if (kept == new_index.size()) return new_index;
  surface.positions.resize(kept);
  surface.positions.shrink_to_fit();
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) corner = new_index[corner];
  }
  return new_index;
}

}  // namespace shatter
