#include "stress/solve/block_matrix.h"

#include <algorithm>

namespace shatter {

BlockMatrix::BlockMatrix(const Tetrahedra& tetrahedra, const ElementGraph& graph) : first{0} {
  std::vector<Index> last_row(tetrahedra.nodes.size(), no_index);
  for (Index row = 0; row < count_of(tetrahedra.nodes); ++row) {
    for (const Index element : graph.elements_at(row)) {
      for (const Index node : tetrahedra.elements[element]) {
        if (last_row[node] != row) columns.push_back(node);
        last_row[node] = row;
      }
    }
    const auto begin = columns.begin() + first.back();
    std::sort(begin, columns.end());
    diagonal.push_back(static_cast<Index>(std::find(begin, columns.end(), row) - columns.begin()));
    first.push_back(count_of(columns));
  }
  blocks.resize(columns.size());
}

Mat3& BlockMatrix::at(Index row, Index column) {
  Index entry = first[row];
  while (columns[entry] != column) ++entry;
  return blocks[entry];
}

}  // namespace shatter
