#pragma once

#include <span>
#include <vector>

#include "geometry/rotation.h"
#include "stress/mesh/element_graph.h"

namespace shatter {

/// One vector for each node.
using NodeVectors = std::vector<Vec3>;

/// A sparse matrix with a 3 by 3 block for each pair of nodes that share an element.
struct BlockMatrix {
  std::vector<Index> first;     ///< Row i holds the entries from first[i] to first[i + 1].
  std::vector<Index> diagonal;  ///< Per row: its entry on the diagonal.
  std::vector<Index> columns;   ///< Per entry; rising in each row.
  std::vector<Mat3> blocks;     ///< Per entry.

  /// All zero.
  BlockMatrix(const Tetrahedra& tetrahedra, const ElementGraph& graph);

  [[nodiscard]] Index size() const { return count_of(diagonal); }

  /// The two nodes must share an element.
  [[nodiscard]] Mat3& at(Index row, Index column);

  [[nodiscard]] std::span<const Index> columns_of(Index row) const {
    return {columns.data() + first[row], columns.data() + first[row + 1]};
  }

  /// The product of a run of entries with `x`.
  [[nodiscard]] Vec3 times(Index begin, Index end, const NodeVectors& x) const {
    Vec3 sum;
    for (Index entry = begin; entry < end; ++entry) sum += blocks[entry] * x[columns[entry]];
    return sum;
  }

  [[nodiscard]] Vec3 row_times(Index row, const NodeVectors& x) const {
    return times(first[row], first[row + 1], x);
  }
};

}  // namespace shatter
