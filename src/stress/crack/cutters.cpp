#include "stress/crack/cutters.h"

#include <map>
#include <set>

#include "geometry/polygon/triangulate.h"

namespace shatter {
namespace {

/// Collects the pieces' cutters, with positions as the net numbers them.
class CutterSet {
 public:
  CutterSet(const BorderNet& net, Index piece_count) : net_(net), cutters_(piece_count) {}

  /// Triangles in one plane, which face the way that `quad` does and part the same pieces.
  void add_facet(const BorderNet::Quad& quad, std::span<const Triangle> triangles) {
    for (const auto& [a, b, c] : triangles) {
      add(quad.back, {a, b, c}, next_facet_);
      if (quad.front != no_index) add(quad.front, {a, c, b}, other_side(next_facet_));
    }
    next_facet_ += 2;
  }

  /// Along the diagonal that folds it least.
  void add_warped(const BorderNet::Quad& quad) {
    const auto& [a, b, c, d] = quad.corners;
    const auto normal = [&](Index p, Index q, Index r) {
      const std::vector<Vec3>& at = net_.positions;
      return normalized(double_area_vector(at[p], at[q], at[r]), {});
    };
    const bool along_ac =
        dot(normal(a, b, c), normal(a, c, d)) >= dot(normal(a, b, d), normal(b, c, d));
    add_facet(quad, std::array<Triangle, 1>{along_ac ? Triangle{a, b, c} : Triangle{a, b, d}});
    add_facet(quad, std::array<Triangle, 1>{along_ac ? Triangle{a, c, d} : Triangle{b, c, d}});
  }

  void add_flat(const std::vector<const BorderNet::Quad*>& patch) {
    std::set<std::pair<Index, Index>> rim;
    Vec3 normal;
    for (const BorderNet::Quad* quad : patch) {
      const auto& [a, b, c, d] = quad->corners;
      const std::vector<Vec3>& at = net_.positions;
      normal += cross(at[c] - at[a], at[d] - at[b]);
      for (const auto& [from, to] : {Edge{a, b}, Edge{b, c}, Edge{c, d}, Edge{d, a}}) {
        if (rim.erase({to, from}) == 0) rim.emplace(from, to);
      }
    }
    std::vector<Edge> edges;
    edges.reserve(rim.size());
    for (const auto& [from, to] : rim) edges.push_back({from, to});
    std::vector<Triangle> triangles;
    triangulate(net_.positions, edges, normalized(normal), triangles);
    add_facet(*patch[0], triangles);
  }

  Regions finish() && {
    Regions regions;
    for (Piece& cutter : cutters_) {
      if (cutter.origins.empty()) continue;
      std::vector<Index> own_index(net_.positions.size(), no_index);
      for (Triangle& triangle : cutter.surface.triangles) {
        for (Index& corner : triangle) {
          if (own_index[corner] == no_index) {
            own_index[corner] = count_of(cutter.surface.positions);
            cutter.surface.positions.push_back(net_.positions[corner]);
          }
          corner = own_index[corner];
        }
      }
      const Box bounds = bounds_of(cutter.surface.positions);
      regions.items.push_back({.cutter = std::move(cutter), .bounds = bounds});
    }
    return regions;
  }

 private:
  void add(Index piece, const Triangle& triangle, Facet facet) {
    cutters_[piece].surface.triangles.push_back(triangle);
    cutters_[piece].origins.push_back(Origin::from_facet(facet));
  }

  const BorderNet& net_;
  std::vector<Piece> cutters_;
  Facet next_facet_ = 0;
};

}  // namespace

Regions cutters_of(const BorderNet& net, Index piece_count) {
  CutterSet cutters(net, piece_count);
  std::map<std::array<Index, 3>, std::vector<const BorderNet::Quad*>> patches;
  for (const BorderNet::Quad& quad : net.quads) {
    if (quad.plane == no_index) {
      cutters.add_warped(quad);
    } else {
      patches[{quad.back, quad.front, quad.plane}].push_back(&quad);
    }
  }
  for (const auto& [key, patch] : patches) cutters.add_flat(patch);
  return std::move(cutters).finish();
}

}  // namespace shatter
