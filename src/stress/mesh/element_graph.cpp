#include "stress/mesh/element_graph.h"

#include <algorithm>

#include "base/parallel.h"

namespace shatter {

ElementGraph::ElementGraph(const Tetrahedra& tetrahedra) : neighbours_(tetrahedra.elements.size()) {
  elements_at_.assign(tetrahedra.nodes.size(), [&](const auto& put) {
    for (Index element = 0; element < element_count(); ++element) {
      for (const Index node : tetrahedra.elements[element]) put(node, element);
    }
  });

  const auto across = [&](std::size_t element, const Triangle& face) {
    for (const Index other : elements_at(face[0])) {
      const Tetrahedron& nodes = tetrahedra.elements[other];
      const auto has = [&](Index node) {
        return nodes[0] == node || nodes[1] == node || nodes[2] == node || nodes[3] == node;
      };
      if (other != element && has(face[1]) && has(face[2])) return other;
    }
    return no_index;
  };
  parallel_blocks(element_count(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t element = begin; element < end; ++element) {
      for (std::size_t corner = 0; corner < 4; ++corner) {
        neighbours_[element][corner] = across(element, tetrahedra.face(element, corner));
      }
    }
  });
}

std::vector<std::vector<Index>> connected_parts(const ElementGraph& graph, const Marks& removed) {
  std::vector<std::vector<Index>> parts;
  std::vector<Index> part_of(graph.element_count(), no_index);
  const auto claim = [&](Index, Index element) {
    if (part_of[element] != no_index || (!removed.empty() && removed[element])) return false;
    part_of[element] = count_of(parts);
    return true;
  };
  for (Index element = 0; element < graph.element_count(); ++element) {
    if (claim(element, element)) {
      std::vector<Index> reached{element};
      graph.spread(reached, claim);
      parts.emplace_back();
    }
    if (part_of[element] != no_index) parts[part_of[element]].push_back(element);
  }
  std::stable_sort(parts.begin(), parts.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return parts;
}

std::vector<Triangle> boundary_faces(const Tetrahedra& tetrahedra, const ElementGraph& graph) {
  std::vector<Triangle> faces;
  for (Index element = 0; element < graph.element_count(); ++element) {
    for (std::size_t corner = 0; corner < 4; ++corner) {
      if (graph.neighbours(element)[corner] != no_index) continue;
      faces.push_back(tetrahedra.face(element, corner));
    }
  }
  return faces;
}

std::vector<Index> append_elements(Tetrahedra& part, const Tetrahedra& whole,
                                   std::span<const Index> elements) {
  std::vector<Index> sources;
  std::vector<Index> copy_of(whole.nodes.size(), no_index);
  for (const Index element : elements) {
    Tetrahedron nodes = whole.elements[element];
    for (Index& node : nodes) {
      if (copy_of[node] == no_index) {
        copy_of[node] = count_of(part.nodes);
        part.nodes.push_back(whole.nodes[node]);
        sources.push_back(node);
      }
      node = copy_of[node];
    }
    part.elements.push_back(nodes);
  }
  return sources;
}

}  // namespace shatter
