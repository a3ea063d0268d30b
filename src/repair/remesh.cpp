#include "repair/remesh.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/mesh_edits.h"
#include "repair/surface_net.h"
#include "repair/tangle.h"
#include "repair/winding_number.h"

namespace shatter {
namespace {

constexpr double cell_budget = 1e6;
constexpr double max_cells_along = 250;

/// Each node of the grid costs as much as the triangles whose boxes it is in. Past this many, the
/// grid gets coarser, down to a share of the budget.
constexpr double affordable_box_depth = 8;
constexpr double least_budget_share = 1.0 / 16;

/// The triangles that have no enclosed space on either side, or too little for the grid to see.
Surface thin_triangles(const Surface& surface, const WindingNumber& winding, double spacing) {
  std::vector<char> thin(surface.triangles.size());
  parallel_blocks(thin.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = surface.corners(t);
      const Vec3 centre = (a + b + c) / 3;
      const Vec3 step = normalized(surface.area_vector(t), {}) * spacing;
      thin[t] = static_cast<char>(step != Vec3{} && std::abs(winding.at(centre - step)) < 0.55 &&
                                  std::abs(winding.at(centre + step)) < 0.55);
    }
  });
  Surface picked{surface.positions, {}};
  for (std::size_t t = 0; t < thin.size(); ++t) {
    if (thin[t] != 0) picked.triangles.push_back(surface.triangles[t]);
  }
  return picked;
}

/// Whether any triangle could come within `margin` of `box`.
bool is_near_surface(const SurfaceIndex& index, const Box& box, double margin) {
  return index.nearest(box.centre(), length(box.extent()) / 2 + margin).has_value();
}

/// Gives each triangle of `net` the looks of the nearest one of `mesh`.
Mesh dressed_like(const Surface& net, const Mesh& mesh, const SurfaceIndex& index) {
  std::vector<Index> sources(net.triangles.size());
  parallel_blocks(sources.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = net.corners(t);
      const auto nearest = index.nearest((a + b + c) / 3);
      sources[t] = nearest ? nearest->triangle : 0;
    }
  });
  Mesh result = empty_like(mesh);
  result.surface.positions = net.positions;
  for (std::size_t t = 0; t < sources.size(); ++t) {
    add_triangle_like(result, net.triangles[t], mesh, sources[t]);
  }
  std::fill(result.normals.begin(), result.normals.end(), Vec3f{});
  return result;
}

}  // namespace

Mesh remesh(const Mesh& mesh, double thickness) {
  const Box box = bounds_of(mesh.surface.positions);
  const Vec3 extent = box.padded(thickness / 2).extent();
  const double depth = std::max(box_depth(mesh.surface), affordable_box_depth);
  const double cells = cell_budget * std::max(affordable_box_depth / depth, least_budget_share);
  const double spacing = std::max(std::cbrt(extent.x * extent.y * extent.z / cells),
                                  extent[max_axis(extent)] / max_cells_along);
  // Over half a cell's diagonal, so that a sheet cannot slip between the nodes.
  const double radius = std::max(thickness / 2, 0.9 * spacing);

  const SurfaceIndex index(mesh.surface);
  const WindingNumber winding(index);
  const Surface thin = thin_triangles(mesh.surface, winding, spacing);
  const SurfaceIndex thin_index(thin);
  ImplicitShape shape;
  shape.contains = [&](const Vec3& point) {
    return thin_index.nearest(point, radius) || std::abs(winding.at(point)) > 0.5;
  };
  shape.is_detailed = [&](const Box& block) { return is_near_surface(index, block, radius); };
  shape.exact_border = [&](const Vec3& inside, const Vec3& outside) -> std::optional<Vec3> {
    if (thin_index.nearest(inside, radius)) return std::nullopt;
    const auto hit =
        index.first_hit(outside, normalized(inside - outside), distance(inside, outside));
    if (!hit) return std::nullopt;
    // Never quite at a node, where the points of several cells would meet.
    return lerp(hit->position, (inside + outside) / 2, 0.01);
  };
  return dressed_like(surface_net(shape, box.padded(radius), spacing), mesh, index);
}

Mesh remesh_core(const Mesh& mesh, double depth) {
  const SurfaceIndex index(mesh.surface);
  const WindingNumber winding(index);
  const auto is_enclosed = [&](const Vec3& point) { return std::abs(winding.at(point)) > 0.5; };
  ImplicitShape shape;
  shape.contains = [&](const Vec3& point) {
    // A triangle with enclosed space on both sides is buried, and no part of the skin.
    const auto near = index.nearest(point, depth);
    return (!near || is_enclosed(near->position * 2 - point)) && is_enclosed(point);
  };
  shape.is_detailed = [&](const Box& block) { return is_near_surface(index, block, depth); };
  return dressed_like(surface_net(shape, bounds_of(mesh.surface.positions), 2 * depth), mesh,
                      index);
}

}  // namespace shatter
