#include "pattern/drawn/plane_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/cancellation.h"
#include "base/fail.h"
#include "cut/boolean/exact.h"
#include "geometry/disjoint_sets.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

constexpr std::size_t max_graph_edges = 1'000'000;

[[noreturn]] void refuse_tangle() {
  fail(ErrorKind::request,
       "the drawn lines cross each other too often to be cut along; simplify the drawing");
}

/// Merges points that are within `snap` of each other, and then the edges that have become equal.
void merge_close_points(PlaneGraph& graph, double snap) {
  std::vector<Box> boxes;
  boxes.reserve(graph.points.size());
  for (const Vec3& point : graph.points) boxes.push_back({point, point});
  const Bvh bvh(boxes);
  std::vector<Index> merged(boxes.size(), no_index);
  std::vector<Vec3> points;
  for (Index i = 0; i < boxes.size(); ++i) {
    if (merged[i] != no_index) continue;
    bvh.near(boxes[i].padded(snap), [&](Index other) {
      if (merged[other] == no_index && distance(graph.points[i], graph.points[other]) <= snap) {
        merged[other] = count_of(points);
      }
    });
    points.push_back(graph.points[i]);
  }
  std::vector<std::pair<Index, Index>> edges;
  for (const auto [from, to] : graph.edges) {
    if (merged[from] != merged[to]) edges.emplace_back(std::minmax(merged[from], merged[to]));
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  graph = {std::move(points)};
  for (const auto& [from, to] : edges) graph.edges.push_back({from, to});
}

struct EdgeSplit {
  Index edge = 0;
  double along = 0;
  Index point = 0;
};

/// Adds the splits that two edges need: at an end of one that is close to the other, or else where
/// they cross.
void find_splits(PlaneGraph& graph, Index first, Index second, double snap,
                 std::vector<EdgeSplit>& splits) {
  const auto along = [&](Index edge, Index point) {
    const Vec3& from = graph.points[graph.edges[edge].from];
    const Vec3 run = graph.points[graph.edges[edge].to] - from;
    return dot(graph.points[point] - from, run) / length_squared(run);
  };
  const std::size_t known = splits.size();
  const auto heights_over = [&](Index edge, Edge other) {
    const Vec3& from = graph.points[graph.edges[edge].from];
    const Vec3& to = graph.points[graph.edges[edge].to];
    const auto height_of = [&](Index point) {
      const double height = left_turn(from, to, graph.points[point]);
      const double t = along(edge, point);
      if (t > 0 && t < 1 && std::abs(height) <= snap * distance(from, to)) {
        splits.push_back({edge, t, point});
      }
      return height;
    };
    return Vec2{height_of(other.from), height_of(other.to)};
  };
  const Vec2 over_first = heights_over(first, graph.edges[second]);
  const Vec2 over_second = heights_over(second, graph.edges[first]);
  if (splits.size() > known || over_first.x * over_first.y >= 0 ||
      over_second.x * over_second.y >= 0) {
    return;
  }
  const Index point = count_of(graph.points);
  graph.points.push_back(
      round_each(lerp(graph.points[graph.edges[second].from], graph.points[graph.edges[second].to],
                      over_first.x / (over_first.x - over_first.y))));
  splits.push_back({first, along(first, point), point});
  splits.push_back({second, along(second, point), point});
}

/// Returns whether there was anything to split.
bool split_once(PlaneGraph& graph, double snap) {
  const std::vector<Box> boxes = graph.edge_boxes(snap);
  const Bvh bvh(boxes);
  std::vector<EdgeSplit> splits;
  for (Index e = 0; e < boxes.size(); ++e) {
    throw_if_cancelled();
    bvh.near(boxes[e], [&](Index other) {
      if (other > e && boxes[e].overlaps(boxes[other])) find_splits(graph, e, other, snap, splits);
    });
    if (boxes.size() + splits.size() > max_graph_edges) refuse_tangle();
  }
  std::ranges::sort(splits, {},
                    [](const EdgeSplit& s) { return std::tie(s.edge, s.along, s.point); });
  for (const EdgeSplit& split : splits) {
    graph.edges.push_back({graph.edges[split.edge].from, split.point});
    graph.edges[split.edge].from = split.point;
  }
  return !splits.empty();
}

/// Per side: the one that follows it around the area on its left.
std::vector<Index> following_sides(const PlaneGraph& graph) {
  std::vector<Index> sides(2 * graph.edges.size());
  std::iota(sides.begin(), sides.end(), Index{0});
  const auto points_down = [&](Edge edge) {
    const Vec3 run = graph.points[edge.to] - graph.points[edge.from];
    return run.y < 0 || (run.y == 0 && run.x < 0);
  };
  std::ranges::sort(sides, [&](Index first, Index second) {
    const Edge a = side_of(graph, first);
    const Edge b = side_of(graph, second);
    if (a.from != b.from) return a.from < b.from;
    if (points_down(a) != points_down(b)) return points_down(b);
    return left_turn(graph.points[a.from], graph.points[a.to], graph.points[b.to]) > 0;
  });
  std::vector<Index> following(sides.size());
  for (std::size_t begin = 0, end = 0; begin < sides.size(); begin = end) {
    const Index point = side_of(graph, sides[begin]).from;
    while (end < sides.size() && side_of(graph, sides[end]).from == point) ++end;
    for (std::size_t i = begin; i < end; ++i)
      following[sides[i] ^ 1] = sides[(i == begin ? end : i) - 1];
  }
  return following;
}

struct SideLoop {
  std::vector<Index> sides;
  Box bounds;
  double area = 0;
};

std::vector<SideLoop> trace_loops(const PlaneGraph& graph) {
  const std::vector<Index> following = following_sides(graph);
  std::vector<Index> loop_of(following.size(), no_index);
  std::vector<SideLoop> loops;
  for (Index start = 0; start < following.size(); ++start) {
    if (loop_of[start] != no_index) continue;
    SideLoop& loop = loops.emplace_back();
    for (Index side = start; loop_of[side] == no_index; side = following[side]) {
      loop_of[side] = start;
      loop.sides.push_back(side);
    }
    std::erase_if(loop.sides, [&](Index side) { return loop_of[side ^ 1] == start; });
    for (const Index side : loop.sides) {
      const auto [from, to] = side_of(graph, side);
      loop.bounds.add(graph.points[from]);
      loop.area +=
          left_turn(graph.points[side_of(graph, start).from], graph.points[from], graph.points[to]);
    }
  }
  return loops;
}

bool loop_contains(const PlaneGraph& graph, const SideLoop& loop, const Vec3& point) {
  bool inside = false;
  for (const Index side : loop.sides) {
    const Vec3& from = graph.points[side_of(graph, side).from];
    const Vec3& to = graph.points[side_of(graph, side).to];
    if ((from.y > point.y) != (to.y > point.y) &&
        (left_turn(from, to, point) > 0) == (to.y > from.y)) {
      inside = !inside;
    }
  }
  return inside;
}

}  // namespace

double left_turn(const Vec3& a, const Vec3& b, const Vec3& c) {
  const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
  return static_cast<double>(whole(b.x - a.x) * whole(c.y - a.y) -
                             whole(b.y - a.y) * whole(c.x - a.x));
}

void PlaneGraph::add_line(const Vec3& from, const Vec3& to) {
  edges.push_back({count_of(points), count_of(points) + 1});
  points.insert(points.end(), {round_each(from), round_each(to)});
}

std::vector<Box> PlaneGraph::edge_boxes(double margin) const {
  std::vector<Box> boxes;
  boxes.reserve(edges.size());
  for (const auto [from, to] : edges) {
    boxes.push_back(bounds_of(std::array{points[from], points[to]}).padded(margin));
  }
  return boxes;
}

void split_at_crossings(PlaneGraph& graph, double snap) {
  // Rounding a crossing bends both edges, which can make new ones. A generous snap could also move
  // a crowd of points back and forth for ever, so it shrinks.
  for (int round = 0; round < 40; ++round) {
    merge_close_points(graph, snap);
    if (!split_once(graph, snap / 2)) return;
    snap = std::max(2.0, snap / 2);
  }
  refuse_tangle();
}

std::vector<std::vector<Index>> enclosed_areas(const PlaneGraph& graph) {
  DisjointSets figures(graph.points.size());
  for (const auto [from, to] : graph.edges) figures.join(from, to);
  const auto first_point = [&](const SideLoop& loop) { return side_of(graph, loop.sides[0]).from; };

  const std::vector<SideLoop> loops = trace_loops(graph);
  std::vector<const SideLoop*> outlines;
  std::vector<Box> boxes;
  std::vector<std::vector<Index>> areas;
  for (const SideLoop& loop : loops) {
    if (loop.area <= 0) continue;
    outlines.push_back(&loop);
    boxes.push_back(loop.bounds);
    areas.push_back(loop.sides);
  }
  // A loop that turns right goes round a figure, which is a hole in the smallest area about it.
  const Bvh bvh(boxes);
  for (const SideLoop& hole : loops) {
    throw_if_cancelled();
    if (hole.area >= 0) continue;
    const Vec3& point = graph.points[first_point(hole)];
    Index host = no_index;
    bvh.near({point, point}, [&](Index i) {
      if (figures.find(first_point(*outlines[i])) != figures.find(first_point(hole)) &&
          (host == no_index || outlines[i]->area < outlines[host]->area) &&
          loop_contains(graph, *outlines[i], point)) {
        host = i;
      }
    });
    if (host != no_index)
      areas[host].insert(areas[host].end(), hole.sides.begin(), hole.sides.end());
  }
  return areas;
}

}  // namespace shatter
