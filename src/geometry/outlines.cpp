#include "geometry/outlines.h"

#include <algorithm>
#include <map>

#include "geometry/edges.h"

namespace shatter {
namespace {

/// Formats repeat a position wherever normals or UVs differ, which would make borders of seams.
Surface with_shared_positions(Surface surface) {
  std::map<std::array<double, 3>, Index> first_at;
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) {
      const auto [x, y, z] = surface.positions[corner];
      corner = first_at.try_emplace({x, y, z}, corner).first->second;
    }
  }
  return surface;
}

}  // namespace

Outline outline_of(const Box& box) {
  const auto& [low, high] = box;
  Outline lines;
  for (const double y : {low.y, high.y}) {
    lines.push_back({{low.x, y, low.z},
                     {high.x, y, low.z},
                     {high.x, y, high.z},
                     {low.x, y, high.z},
                     {low.x, y, low.z}});
  }
  for (std::size_t k = 0; k < 4; ++k) lines.push_back({lines[0][k], lines[1][k]});
  return lines;
}

Outline outline_of(const Sphere& sphere) {
  constexpr int steps = 48;
  Outline lines(3);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (int step = 0; step <= steps; ++step) {
      Vec3 point = sphere.at;
      point[(axis + 1) % 3] += sphere.radius * std::cos(2 * pi * step / steps);
      point[(axis + 2) % 3] += sphere.radius * std::sin(2 * pi * step / steps);
      lines[axis].push_back(point);
    }
  }
  return lines;
}

Outline outline_of(const Surface& surface) {
  constexpr std::ptrdiff_t least_edges = 600;
  constexpr std::ptrdiff_t most_edges = 3000;
  constexpr double flat = 0.99999;  // Cosines of the angle between two faces.
  constexpr double creased = 0.9;

  const Surface shared = with_shared_positions(surface);
  const Edges edges(shared);
  std::vector<std::pair<double, Index>> bends;
  for (Index edge = 0; edge < edges.count(); ++edge) {
    const auto sides = edges.sides(edge);
    const auto normal = [&](std::size_t k) { return normalized(shared.area_vector(sides[k] / 3)); };
    const double cosine = sides.size() == 2 ? dot(normal(0), normal(1)) : -1;
    if (cosine < flat) bends.emplace_back(cosine, sides[0]);
  }
  std::ranges::sort(bends);
  const auto creases =
      std::ranges::count_if(bends, [](const auto& bend) { return bend.first < creased; });
  bends.resize(std::min(std::ssize(bends), std::clamp(creases, least_edges, most_edges)));

  Outline lines;
  for (const auto& [cosine, side] : bends) {
    lines.push_back(
        {shared.positions[tail_of(shared, side)], shared.positions[head_of(shared, side)]});
  }
  return lines;
}

Outline arrow_outline(const Vec3& tail, const Vec3& tip) {
  const Vec3 neck = lerp(tail, tip, 0.8);
  const double width = 0.07 * distance(tail, tip);
  const auto [u, v] = tangents_of(normalized(tip - tail));
  return {{tail, tip},
          {neck + u * width, tip, neck - u * width},
          {neck + v * width, tip, neck - v * width}};
}

}  // namespace shatter
