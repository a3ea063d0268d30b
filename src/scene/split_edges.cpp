#include "scene/split_edges.h"

#include <algorithm>
#include <map>
#include <utility>

namespace shatter {
namespace {

float halfway(float a, float b) { return (a + b) / 2; }
Vec2f halfway(Vec2f a, Vec2f b) { return {halfway(a.x, b.x), halfway(a.y, b.y)}; }

Vec3f direction_between(const Vec3f& a, const Vec3f& b) {
  const Vec3 sum = to_double(a) + to_double(b);
  return length(sum) > 0 ? to_float(normalized(sum)) : a;
}

class EdgeSplitter {
 public:
  EdgeSplitter(ShardMesh& mesh, const std::function<bool(Index, Index)>& splits)
      : mesh_(mesh), splits_(splits), old_positions_(count_of(mesh.positions)) {}

  /// The longest edge goes first, which keeps the parts from growing thin.
  void add(const Triangle& triangle, Index material) {
    double longest = 0;
    std::size_t chosen = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const Index a = mesh_.vertices[triangle[k]].position;
      const Index b = mesh_.vertices[triangle[(k + 1) % 3]].position;
      if (std::max(a, b) >= old_positions_ || !splits_(a, b)) continue;
      const double span = distance(to_double(mesh_.positions[a]), to_double(mesh_.positions[b]));
      if (span <= longest) continue;
      longest = span;
      chosen = k;
    }
    if (longest == 0) {
      mesh_.triangles.push_back(triangle);
      mesh_.material_of.push_back(material);
      return;
    }
    const Index from = triangle[chosen];
    const Index to = triangle[(chosen + 1) % 3];
    const Index apex = triangle[(chosen + 2) % 3];
    const Index middle = vertex_between(from, to);
    add({from, middle, apex}, material);
    add({middle, to, apex}, material);
  }

 private:
  Index position_between(Index a, Index b) {
    const auto [entry, is_new] =
        positions_.try_emplace(std::minmax(a, b), count_of(mesh_.positions));
    if (is_new) {
      const Vec3 sum = to_double(mesh_.positions[a]) + to_double(mesh_.positions[b]);
      mesh_.positions.push_back(to_float(sum / 2));
    }
    return entry->second;
  }

  Index detail_between(Index a, Index b) {
    if (a == no_index || b == no_index) return std::min(a, b);
    VertexDetail detail = mesh_.details[a];
    const VertexDetail& other = mesh_.details[b];
    detail.tangent.direction = direction_between(detail.tangent.direction, other.tangent.direction);
    for (std::size_t set = 0; set < detail.more_uvs.size(); ++set)
      detail.more_uvs[set] = halfway(detail.more_uvs[set], other.more_uvs[set]);
    mesh_.details.push_back(detail);
    return count_of(mesh_.details) - 1;
  }

  Index vertex_between(Index from, Index to) {
    const auto [entry, is_new] =
        vertices_.try_emplace(std::minmax(from, to), count_of(mesh_.vertices));
    if (!is_new) return entry->second;
    const ShardVertex a = mesh_.vertices[from];
    const ShardVertex b = mesh_.vertices[to];
    mesh_.vertices.push_back(
        {.position = position_between(a.position, b.position),
         .normal = direction_between(a.normal, b.normal),
         .uv = halfway(a.uv, b.uv),
         .color = {halfway(a.color.r, b.color.r), halfway(a.color.g, b.color.g),
                   halfway(a.color.b, b.color.b), halfway(a.color.a, b.color.a)},
         .interior = a.interior,
         .crack = a.crack,
         .detail = detail_between(a.detail, b.detail)});
    return entry->second;
  }

  ShardMesh& mesh_;
  const std::function<bool(Index, Index)>& splits_;
  Index old_positions_;
  std::map<std::pair<Index, Index>, Index> positions_, vertices_;  ///< Of the middles.
};

}  // namespace

void split_edges(ShardMesh& mesh, const std::function<bool(Index, Index)>& splits) {
  const std::vector<Triangle> triangles = std::exchange(mesh.triangles, {});
  const std::vector<Index> materials = std::exchange(mesh.material_of, {});
  EdgeSplitter splitter(mesh, splits);
  for (std::size_t t = 0; t < triangles.size(); ++t) splitter.add(triangles[t], materials[t]);
}

}  // namespace shatter
