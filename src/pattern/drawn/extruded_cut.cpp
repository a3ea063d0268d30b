#include "pattern/drawn/extruded_cut.h"

#include <algorithm>
#include <map>

#include "base/cancellation.h"
#include "geometry/directions.h"
#include "geometry/shapes.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/drawn/plane_graph.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

constexpr int circle_sides = 96;

// As shares of the model's width: what counts as the same point, and as a slip of the pen.
constexpr double same_point = 2e-5;
constexpr double overshoot = 0.015;

/// Its rows point right, up and towards the viewer.
Mat3 viewing_frame(const DrawingPlacement& placement, const Box& model) {
  const Vec3 axis =
      placement.axis ? normalized(*placement.axis) : unit_axis(thinnest_axis(model.extent()));
  const Vec3 upward = std::abs(axis.y) < 0.999 ? Vec3{0, 1, 0} : Vec3{0, 0, -axis.y};
  const Vec3 right =
      rotate(rotation_about(axis, radians(placement.turn)), normalized(cross(upward, axis)));
  return {{right, cross(axis, right), axis}};
}

/// Pairs of points in metres, around the origin.
using FlatLines = std::vector<std::array<Vec3, 2>>;

void add_stroke(const Stroke& stroke, FlatLines& lines) {
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    lines.push_back({Vec3{stroke[i - 1].x, stroke[i - 1].y}, Vec3{stroke[i].x, stroke[i].y}});
  }
}

FlatLines page_lines(const Drawing& drawing, std::optional<double> width,
                     const Vec3& model_extent) {
  FlatLines lines;
  for (const Stroke& stroke : drawing.strokes) add_stroke(stroke, lines);
  const Vec3 half_page{drawing.page.x / 2, drawing.page.y / 2};
  const double scale =
      width ? *width / drawing.page.x
            : std::max(model_extent.x / drawing.page.x, model_extent.y / drawing.page.y);
  for (auto& [from, to] : lines) {
    from -= half_page;
    to -= half_page;
  }
  // The border of a page that was fitted to the model would only shave its sides.
  std::erase_if(lines, [&](const std::array<Vec3, 2>& line) {
    const auto on_border = [&](std::size_t axis) {
      const auto [low, high] = std::minmax({line[0][axis], line[1][axis]});
      const double edge = half_page[axis] * 0.998;
      return low >= edge || high <= -edge;
    };
    return !width && (on_border(0) || on_border(1));
  });
  for (auto& [from, to] : lines) {
    from *= scale;
    to *= scale;
  }
  return lines;
}

FlatLines all_lines(const CutterOptions& options, const Vec3& model_extent) {
  FlatLines lines = page_lines(options.drawing.content, options.width, model_extent);
  for (const Stroke& polyline : options.polylines) add_stroke(polyline, lines);
  for (const Circle& circle : options.circles) {
    Stroke ring;
    for (int i = 0; i <= circle_sides; ++i) {
      const double angle = 2 * pi * (i % circle_sides) / circle_sides;
      ring.push_back(circle.at + Vec2{std::cos(angle), std::sin(angle)} * circle.radius);
    }
    add_stroke(ring, lines);
  }
  return lines;
}

/// Whether most joints bend so little that they are steps of a curve.
bool mostly_curved(const FlatLines& lines) {
  int balance = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i - 1][1] != lines[i][0]) continue;
    const double cosine =
        dot(normalized(lines[i - 1][1] - lines[i - 1][0]), normalized(lines[i][1] - lines[i][0]));
    balance += cosine > std::cos(radians(15)) ? 1 : -1;
  }
  return balance > 0;
}

/// Returns whether any of the line is in the box.
bool trim_line(std::array<Vec3, 2>& line, const Box& box) {
  for (std::size_t side = 0; side < 4; ++side) {
    const std::size_t axis = side / 2;
    const double limit = (side % 2 == 0 ? box.min : box.max)[axis];
    const auto is_out = [&](const Vec3& end) {
      return side % 2 == 0 ? end[axis] <= limit : end[axis] >= limit;
    };
    if (is_out(line[0]) && is_out(line[1])) return false;
    if (is_out(line[0])) std::swap(line[0], line[1]);
    if (!is_out(line[1])) continue;
    line[1] = lerp(line[0], line[1], (limit - line[0][axis]) / (line[1][axis] - line[0][axis]));
    line[1][axis] = limit;
  }
  return is_finite(line[0]) && is_finite(line[1]);
}

/// The block to divide, and the way between it, the plane graph and the model's space.
struct DrawnBlock {
  Mat3 frame;
  Vec3 origin;
  Box box;  ///< In the frame.

  [[nodiscard]] double steps_per_metre() const {
    return PlaneGraph::side / std::max(box.extent().x, box.extent().y);
  }
  [[nodiscard]] Vec3 to_graph(const Vec3& point) const {
    return Vec3{point.x - box.min.x, point.y - box.min.y} * steps_per_metre();
  }
  [[nodiscard]] Vec3 to_space(const Vec3& point, bool front) const {
    const Vec3 local = box.min + point / steps_per_metre() + Vec3{0, 0, front ? box.extent().z : 0};
    return origin + transposed(frame) * local;
  }
};

PlaneGraph graph_of(FlatLines lines, const DrawnBlock& block) {
  PlaneGraph graph;
  const Vec3 far = block.to_graph(block.box.max);
  const std::array<Vec3, 4> corners{{{}, {far.x, 0}, far, {0, far.y}}};
  for (std::size_t k = 0; k < 4; ++k) graph.add_line(corners[k], corners[(k + 1) % 4]);
  for (std::array<Vec3, 2>& line : lines) {
    if (trim_line(line, block.box))
      graph.add_line(block.to_graph(line[0]), block.to_graph(line[1]));
  }
  split_at_crossings(graph, same_point * PlaneGraph::side);
  close_loose_ends(graph, overshoot * PlaneGraph::side);
  split_at_crossings(graph, same_point * PlaneGraph::side);
  return graph;
}

/// Each side of the graph is the facet of the wall that stands on it.
Piece prism_on(const PlaneGraph& graph, const std::vector<Index>& sides, const DrawnBlock& block) {
  Piece prism;
  Surface& surface = prism.surface;
  std::map<Index, Index> known;
  const auto back_of = [&](Index point) {
    const auto [entry, is_new] = known.try_emplace(point, count_of(surface.positions));
    if (is_new) {
      surface.positions.push_back(block.to_space(graph.points[point], false));
      surface.positions.push_back(block.to_space(graph.points[point], true));
    }
    return entry->second;
  };
  std::vector<Edge> outline;
  for (const Index side : sides) {
    outline.push_back(side_of(graph, side));
    const Index a = back_of(outline.back().from);
    const Index b = back_of(outline.back().to);
    surface.triangles.insert(surface.triangles.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
    prism.origins.resize(surface.triangles.size(), Origin::from_facet(side));
  }
  std::vector<Triangle> cap;
  triangulate(graph.points, outline, {0, 0, 1}, cap);
  const Facet past_walls = 2 * count_of(graph.edges);
  for (const auto& [a, b, c] : cap) {
    surface.triangles.push_back({back_of(a) + 1, back_of(b) + 1, back_of(c) + 1});
    surface.triangles.push_back({back_of(a), back_of(c), back_of(b)});
    prism.origins.push_back(Origin::from_facet(past_walls));
    prism.origins.push_back(Origin::from_facet(past_walls + 2));
  }
  return prism;
}

}  // namespace

Regions extruded_regions(const CutterOptions& options, const DrawingPlacement& placement,
                         const Box& model) {
  DrawnBlock block{viewing_frame(placement, model), placement.at.value_or(model.centre())};
  for (const Vec3& corner : box_surface(model).positions) {
    block.box.add(block.frame * (corner - block.origin));
  }
  const FlatLines lines = all_lines(options, block.box.extent());
  block.box = block.box.padded(model.size() / 200);

  const PlaneGraph graph = graph_of(lines, block);
  const std::vector<std::vector<Index>> areas = enclosed_areas(graph);
  check_cell_count(static_cast<double>(areas.size()), "simplify the drawing");
  Regions regions{.smooth = mostly_curved(lines)};
  for (const std::vector<Index>& sides : areas) {
    throw_if_cancelled();
    Region& region = regions.items.emplace_back(Region{.cutter = prism_on(graph, sides, block)});
    region.bounds = bounds_of(region.cutter.surface.positions);
  }
  return regions;
}

}  // namespace shatter
