// Loops on a coarse grid, so that they often touch, overlap and cross. Each byte is a corner, and
// 255 ends a loop.

#include <map>

#include "fuzzing.h"
#include "geometry/polygon/triangulate.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  std::vector<Vec3> positions;
  for (int i = 0; i < 255; ++i) {
    // Two positions share each point of the grid.
    const int row = i % 128 / 11;
    positions.push_back({0.1 * (i % 128 % 11), 0.1 * row, 0});
  }
  std::vector<Edge> edges;
  for (std::size_t i = 0, start = 0; i < size; ++i) {
    if (data[i] == 255) {
      start = i + 1;
    } else {
      edges.push_back({data[i], data[i + 1 == size || data[i + 1] == 255 ? start : i + 1]});
    }
  }
  std::vector<Triangle> triangles;
  triangulate(positions, edges, {0, 0, 1}, triangles);

  std::map<std::pair<Index, Index>, int> balance;
  const auto walk = [&](Index a, Index b) {
    if (a != b) balance[std::minmax(a, b)] += a < b ? 1 : -1;
  };
  for (const Edge& edge : edges) walk(edge.to, edge.from);
  for (const Triangle& triangle : triangles) {
    for (std::size_t k = 0; k < 3; ++k) walk(triangle[k], triangle[(k + 1) % 3]);
  }
  for (const auto& [edge, count] : balance) fuzzing::require(count == 0);
  return 0;
}
