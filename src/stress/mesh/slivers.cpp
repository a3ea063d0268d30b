#include "stress/mesh/slivers.h"

#include <algorithm>

#include "base/cancellation.h"

namespace shatter {
namespace {

constexpr double worth_fattening = 0.3;
constexpr double worth_peeling = 0.12;
constexpr double too_flat_to_keep = 0.01;

/// Tries random moves of one node, and keeps those that help the worst element around it.
void nudge(Tetrahedra& mesh, const ElementGraph& graph, Index node, double reach, Random& random) {
  const auto worst = [&] {
    double quality = 1;
    for (const Index element : graph.elements_at(node)) {
      quality = std::min(quality, element_quality(mesh, element));
    }
    return quality;
  };
  double best = worst();
  for (int attempt = 0; attempt < 16 && best < worth_fattening; ++attempt) {
    const Vec3 before = mesh.nodes[node];
    mesh.nodes[node] += random.in_unit_ball() * reach;
    const double quality = worst();
    if (quality <= best) mesh.nodes[node] = before;
    best = std::max(best, quality);
  }
}

void fatten(Tetrahedra& mesh, const ElementGraph& graph, const Marks& movable, Random& random) {
  for (const double reach : {0.2, 0.15, 0.1}) {
    for (Index element = 0; element < graph.element_count(); ++element) {
      const Tetrahedron& nodes = mesh.elements[element];
      const double edge = distance(mesh.nodes[nodes[0]], mesh.nodes[nodes[1]]);
      for (const Index node : nodes) {
        if (element_quality(mesh, element) >= worth_fattening) break;
        if (movable[node]) nudge(mesh, graph, node, reach * edge, random);
      }
    }
  }
}

}  // namespace

double element_quality(const Tetrahedra& mesh, Index element) {
  const auto [a, b, c, d] = mesh.corners(element);
  double mean_square = 0;
  for (const Vec3& edge : {b - a, c - a, d - a, c - b, d - b, d - c}) {
    mean_square += length_squared(edge) / 6;
  }
  if (mean_square == 0) return 0;
  return 6 * std::sqrt(2.0) * mesh.volume(element) / (mean_square * std::sqrt(mean_square));
}

void remove_slivers(Tetrahedra& mesh, const Marks& movable, Random random) {
  const ElementGraph graph(mesh);
  fatten(mesh, graph, movable, random);

  Marks dropped(mesh.elements.size());
  for (bool changed = true; changed;) {
    throw_if_cancelled();
    changed = false;
    for (Index element = 0; element < graph.element_count(); ++element) {
      if (dropped[element]) continue;
      const auto& neighbours = graph.neighbours(element);
      const auto bare = std::count_if(neighbours.begin(), neighbours.end(), [&](Index other) {
        return other == no_index || dropped[other];
      });
      if (element_quality(mesh, element) < (bare >= 2 ? worth_peeling : too_flat_to_keep)) {
        dropped[element] = 1;
        changed = true;
      }
    }
  }
  std::size_t kept = 0;
  for (std::size_t element = 0; element < dropped.size(); ++element) {
    if (!dropped[element]) mesh.elements[kept++] = mesh.elements[element];
  }
  mesh.elements.resize(kept);
}

}  // namespace shatter
