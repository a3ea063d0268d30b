#include "stress/mesh/voxel_mesher.h"

#include <unordered_map>

#include "base/parallel.h"

namespace shatter {
namespace {

/// Corners of a cell, as in CellGrid::offset: one element in the middle, and four around it.
constexpr std::array<std::array<int, 4>, 5> five_way_split{
    {{0, 5, 3, 6}, {1, 3, 0, 5}, {2, 0, 3, 6}, {4, 5, 0, 6}, {7, 3, 5, 6}}};

}  // namespace

Tetrahedra voxel_tetrahedra(const SurfaceIndex& solid, const CellGrid& grid) {
  std::vector<std::uint8_t> inside(grid.cell_count());
  parallel_blocks(inside.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      inside[cell] = solid.contains(grid.centre(grid.place(cell)));
    }
  });

  Tetrahedra mesh;
  std::unordered_map<Index, Index> node_at;
  for (std::size_t index = 0; index < inside.size(); ++index) {
    if (!inside[index]) continue;
    const CellGrid::Place cell = grid.place(index);
    std::array<Index, 8> nodes;
    for (int bits = 0; bits < 8; ++bits) {
      const CellGrid::Place corner = CellGrid::offset(cell, bits);
      const auto [found, is_new] = node_at.emplace(grid.corner_index(corner), count_of(mesh.nodes));
      if (is_new) mesh.nodes.push_back(grid.corner(corner));
      nodes[bits] = found->second;
    }
    // Every other cell is mirrored, so that both sides of a face use the same diagonal.
    const int mirror = (cell[0] + cell[1] + cell[2]) % 2;
    for (const auto& [a, b, c, d] : five_way_split) {
      Tetrahedron element{nodes[a ^ mirror], nodes[b ^ mirror], nodes[c ^ mirror],
                          nodes[d ^ mirror]};
      if (mirror == 1) std::swap(element[0], element[1]);
      mesh.elements.push_back(element);
    }
  }
  return mesh;
}

}  // namespace shatter
