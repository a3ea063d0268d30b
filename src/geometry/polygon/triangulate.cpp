#include "geometry/polygon/triangulate.h"

#include <algorithm>
#include <stdexcept>

#include "geometry/box.h"
#include "geometry/polygon/rings.h"

namespace shatter {
namespace {

/// Buffers that are kept between calls, since a fracture triangulates millions of small faces.
struct RingScratch {
  Rings rings;
  std::vector<Index> first_leaving;  ///< Per position; all no_index between calls.
  std::vector<Index> next_leaving;   ///< Per edge: another one from the same position.
};

/// Makes one corner at the start of each edge. Dropping a coordinate, unlike turning the points
/// into the plane, keeps those that are exactly in line so.
void project(std::span<const Vec3> positions, std::span<const Edge> edges, const Vec3& normal,
             Rings& rings) {
  const std::size_t up = max_axis(abs_each(normal));
  constexpr std::array<double Vec3::*, 5> axes{&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
  const auto u = axes[normal[up] < 0 ? up + 2 : up + 1];
  const auto v = axes[normal[up] < 0 ? up + 1 : up + 2];
  const Vec2 first{positions[edges[0].from].*u, positions[edges[0].from].*v};
  double reach = 0;
  rings.corners.resize(edges.size());
  for (Index i = 0; i < edges.size(); ++i) {
    const Vec3& point = positions[edges[i].from];
    rings[i].at = {point.*u, point.*v};
    rings[i].position = edges[i].from;
    reach = std::max(reach, std::abs(point.*u - first.x) + std::abs(point.*v - first.y));
  }
  rings.tolerance = 1e-11 * reach + 4e-15 * (std::abs(first.x) + std::abs(first.y));
}

/// Grows with the clockwise angle from `from` to `to`, which counts as a whole turn if it is zero.
double clockwise_order(Vec2 from, Vec2 to) {
  const double across = cross(to, from);
  const double along = dot(to, from);
  if (across == 0) return along < 0 ? 2 : 4;
  const double cosine_like = along / (std::abs(across) + std::abs(along));
  return across > 0 ? 1 - cosine_like : 3 + cosine_like;
}

/// Links each edge to one that leaves its end. At a pinch that is the first one clockwise, so that
/// a ring stays with one face.
void link_edges(std::span<const Edge> edges, RingScratch& scratch) {
  Rings& rings = scratch.rings;
  std::vector<Index>& first = scratch.first_leaving;
  std::vector<Index>& next = scratch.next_leaving;
  next.resize(edges.size());
  for (Index i = 0; i < edges.size(); ++i) {
    next[i] = first[edges[i].from];
    first[edges[i].from] = i;
  }
  // Where each edge ends, which choosing at a pinch needs before the lists are used up.
  bool balanced = true;
  bool pinched = false;
  for (Index i = 0; i < edges.size(); ++i) {
    rings[i].next = first[edges[i].to];
    balanced = balanced && rings[i].next != no_index;
    pinched = pinched || next[i] != no_index;
  }
  std::vector<Vec2> directions;
  for (Index i = 0; pinched && balanced && i < edges.size(); ++i) {
    directions.push_back(rings[rings[i].next].at - rings[i].at);
  }
  for (Index i = 0; balanced && i < edges.size(); ++i) {
    Index* chosen = &first[edges[i].to];
    balanced = *chosen != no_index;
    if (!balanced) break;
    for (Index* other = &next[*chosen]; *other != no_index; other = &next[*other]) {
      const Vec2 back = directions[i] * -1.0;
      if (clockwise_order(back, directions[*other]) < clockwise_order(back, directions[*chosen])) {
        chosen = other;
      }
    }
    rings.link(i, *chosen);
    *chosen = next[*chosen];
  }
  if (balanced) return;
  for (const Edge& edge : edges) first[edge.from] = no_index;
  throw std::logic_error("the edges of a face do not form loops");
}

/// Fans a single ring whose corners are all clearly convex, which most faces are.
bool fan_if_convex(const Rings& rings, std::vector<Triangle>& triangles) {
  const std::size_t kept = triangles.size();
  const Rings::Corner& hub = rings[0];
  const auto turns_left = [&](Vec2 a, Vec2 b, Vec2 c) {
    return cross(b - a, c - b) > rings.tolerance * (std::abs(c.x - a.x) + std::abs(c.y - a.y));
  };
  bool convex = turns_left(rings[hub.previous].at, hub.at, rings[hub.next].at);
  for (Index i = hub.next; convex && i != 0; i = rings[i].next) {
    const Rings::Corner& after = rings[rings[i].next];
    convex = turns_left(rings[rings[i].previous].at, rings[i].at, after.at);
    if (rings[i].next == 0) break;
    convex = convex && turns_left(hub.at, rings[i].at, after.at);
    triangles.push_back({hub.position, rings[i].position, after.position});
  }
  if (convex && triangles.size() - kept + 2 == rings.corners.size()) return true;
  triangles.resize(kept);
  return false;
}

}  // namespace

void triangulate(std::span<const Vec3> positions, std::span<const Edge> edges, const Vec3& normal,
                 std::vector<Triangle>& triangles) {
  if (edges.size() < 3) return;
  thread_local RingScratch thread_scratch;
  RingScratch& scratch = thread_scratch;
  if (scratch.first_leaving.size() < positions.size()) {
    scratch.first_leaving.resize(positions.size(), no_index);
  }
  project(positions, edges, normal, scratch.rings);
  link_edges(edges, scratch);
  if (fan_if_convex(scratch.rings, triangles)) return;

  std::size_t first_ring_size = 1;
  for (Index i = scratch.rings[0].next; i != 0; i = scratch.rings[i].next) ++first_ring_size;
  if (first_ring_size == edges.size()) return clip_ears(scratch.rings, 0, triangles);
  for (const Index start : bridge_holes(scratch.rings)) clip_ears(scratch.rings, start, triangles);
}

void triangulate_loop(std::span<const Vec3> positions, std::span<const Index> loop,
                      std::vector<Triangle>& triangles) {
  thread_local std::vector<Edge> edges;
  edges.clear();
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Edge edge{loop[i], loop[(i + 1) % loop.size()]};
    if (edge.from != edge.to) edges.push_back(edge);
  }
  triangulate(positions, edges, facing_of(positions, edges), triangles);
}

Vec3 facing_of(std::span<const Vec3> positions, std::span<const Edge> edges) {
  Vec3 longest;
  for (const Edge& edge : edges) {
    const Vec3 along = positions[edge.to] - positions[edge.from];
    if (length_squared(along) > length_squared(longest)) longest = along;
  }
  const Vec3 area = enclosed_area_vector(positions, edges);
  const double least = 1e-10 * length_squared(longest);
  if (length_squared(area) > least * least) return area;

  Vec3 largest;
  for (const Edge& edge : edges) {
    const Vec3 term = cross(longest, positions[edge.to] - positions[edge.from]);
    if (length_squared(term) > length_squared(largest)) largest = term;
  }
  return largest;
}

Vec3 enclosed_area_vector(std::span<const Vec3> positions, std::span<const Edge> edges) {
  Vec3 sum;
  for (const Edge& edge : edges) {
    sum += double_area_vector(positions[edges[0].from], positions[edge.from], positions[edge.to]);
  }
  return sum * 0.5;
}

}  // namespace shatter
