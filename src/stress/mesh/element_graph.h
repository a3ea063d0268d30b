#pragma once

#include <span>
#include <vector>

#include "base/groups.h"
#include "geometry/tetrahedra.h"

namespace shatter {

/// One flag for each element or node.
using Marks = std::vector<std::uint8_t>;

/// How the elements of a mesh are joined.
class ElementGraph {
 public:
  ElementGraph() = default;
  explicit ElementGraph(const Tetrahedra& tetrahedra);

  [[nodiscard]] Index element_count() const { return count_of(neighbours_); }

  /// The element across the face opposite each corner, or no_index.
  [[nodiscard]] const std::array<Index, 4>& neighbours(Index element) const {
    return neighbours_[element];
  }

  [[nodiscard]] std::span<const Index> elements_at(Index node) const { return elements_at_[node]; }

  /// Appends to `reached` each element that can be walked to from those already in it, nearest
  /// first. `step(from, to)` says whether to take a step, and must refuse a second visit.
  template <typename Step>
  void spread(std::vector<Index>& reached, Step&& step) const {
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Index from = reached[next];
      for (const Index to : neighbours_[from]) {
        if (to != no_index && step(from, to)) reached.push_back(to);
      }
    }
  }

 private:
  std::vector<std::array<Index, 4>> neighbours_;
  Grouped<> elements_at_;
};

/// The sets of elements that are joined by faces, largest first and each in rising order. Leaves
/// out those marked in `removed`, which may be empty.
[[nodiscard]] std::vector<std::vector<Index>> connected_parts(const ElementGraph& graph,
                                                              const Marks& removed = {});

/// The faces that belong to one element only, facing outward.
[[nodiscard]] std::vector<Triangle> boundary_faces(const Tetrahedra& tetrahedra,
                                                   const ElementGraph& graph);

/// Appends some elements of `whole` to `part`, with copies of their nodes. Returns the node of
/// `whole` that each copy was made from.
std::vector<Index> append_elements(Tetrahedra& part, const Tetrahedra& whole,
                                   std::span<const Index> elements);

}  // namespace shatter
