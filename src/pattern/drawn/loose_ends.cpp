#include <algorithm>

#include "base/cancellation.h"
#include "base/fail.h"
#include "geometry/search/bvh.h"
#include "pattern/drawn/plane_graph.h"

namespace shatter {
namespace {

constexpr std::size_t max_loose_ends = 20'000;

using SidesLeaving = std::vector<std::vector<Index>>;

SidesLeaving sides_leaving(const PlaneGraph& graph) {
  SidesLeaving leaving(graph.points.size());
  for (Index side = 0; side < 2 * graph.edges.size(); ++side) {
    leaving[side_of(graph, side).from].push_back(side);
  }
  return leaving;
}

/// The way back along a line from its loose end.
struct LooseTail {
  std::vector<Index> edges;
  Index reached = 0;
  double length = 0;
};

/// Stops at a junction, at the other end, or once it has gone farther than `limit`.
LooseTail walk_back(const PlaneGraph& graph, const SidesLeaving& leaving, Index end, double limit) {
  LooseTail tail;
  for (Index side = leaving[end][0];;) {
    const auto [from, to] = side_of(graph, side);
    tail.edges.push_back(side / 2);
    tail.reached = to;
    tail.length += distance(graph.points[from], graph.points[to]);
    if (leaving[to].size() != 2 || tail.length > limit) return tail;
    side = leaving[to][leaving[to][0] == (side ^ 1) ? 1 : 0];
  }
}

void remove_stubs(PlaneGraph& graph, double stub) {
  const SidesLeaving leaving = sides_leaving(graph);
  for (Index end = 0; end < leaving.size(); ++end) {
    if (leaving[end].size() != 1) continue;
    const LooseTail tail = walk_back(graph, leaving, end, stub);
    if (tail.length > stub || leaving[tail.reached].size() < 3) continue;
    for (const Index edge : tail.edges) graph.edges[edge].to = graph.edges[edge].from;
  }
  std::erase_if(graph.edges, [](Edge edge) { return edge.from == edge.to; });
}

struct Extension {
  Vec3 start, direction;
  double length = 2 * PlaneGraph::side;

  [[nodiscard]] Vec3 end() const { return start + direction * length; }

  void stop_at(const Vec3& from, const Vec3& to) {
    const double first = cross(direction, from - start).z;
    const double second = cross(direction, to - start).z;
    // Within a step of the ray counts, so that it cannot slip between two edges or past an end.
    if (std::min(first, second) > 1 || std::max(first, second) < -1) return;
    const double t = first == second ? 0 : std::clamp(first / (first - second), 0.0, 1.0);
    const double reach = dot(direction, lerp(from, to, t) - start);
    if (reach > 0 && from != start && to != start) length = std::min(length, reach);
  }

  [[nodiscard]] bool may_meet(const Box& box) const {
    const Box near = box.padded(2);
    return near.overlaps({min_each(start, end()), max_each(start, end())}) &&
           std::abs(cross(direction, near.centre() - start).z) <= near.size();
  }
};

}  // namespace

void close_loose_ends(PlaneGraph& graph, double stub) {
  remove_stubs(graph, stub);
  const SidesLeaving leaving = sides_leaving(graph);
  const Bvh bvh(graph.edge_boxes(0));
  std::vector<Extension> extensions;
  for (Index end = 0; end < leaving.size(); ++end) {
    if (leaving[end].size() != 1) continue;
    const Vec3& behind = graph.points[walk_back(graph, leaving, end, stub).reached];
    Extension ray{graph.points[end], normalized(graph.points[end] - behind)};
    bvh.walk([&](const Box& box) { return ray.may_meet(box); },
             [&](Index e) {
               ray.stop_at(graph.points[graph.edges[e].from], graph.points[graph.edges[e].to]);
             });
    if (ray.length < 2 * PlaneGraph::side) extensions.push_back(ray);
  }
  if (extensions.size() > max_loose_ends) {
    fail(ErrorKind::request, "the drawing has {} loose ends, and the limit is {}; simplify it",
         extensions.size(), max_loose_ends);
  }
  // Like cracks that grow at one speed: the shorter one arrives first, and stops the longer.
  std::ranges::stable_sort(extensions, {}, &Extension::length);
  for (auto ray = extensions.begin(); ray != extensions.end(); ++ray) {
    throw_if_cancelled();
    for (auto earlier = extensions.begin(); earlier != ray; ++earlier) {
      ray->stop_at(earlier->start, earlier->end());
    }
    graph.add_line(ray->start, ray->end());
  }
}

}  // namespace shatter
