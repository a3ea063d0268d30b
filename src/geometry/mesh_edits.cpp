#include "geometry/mesh_edits.h"

#include <algorithm>

#include "geometry/compact.h"
#include "geometry/corner_weights.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

/// Calls `visit(to, from, values_per_triangle)` for each attribute that `from` has.
template <typename Visit>
void for_each_attribute(Mesh& to, const Mesh& from, Visit visit) {
  if (!from.normals.empty()) visit(to.normals, from.normals, 3);
  if (!from.uvs.empty()) visit(to.uvs, from.uvs, 3);
  if (!from.colors.empty()) visit(to.colors, from.colors, 3);
  if (!from.material_of.empty()) visit(to.material_of, from.material_of, 1);
  if (!from.object_of.empty()) visit(to.object_of, from.object_of, 1);
}

/// `to` may be `from`.
void pick_triangles(Mesh& to, const Mesh& from, std::span<const Index> triangles) {
  const auto pick = [&](auto& result, const auto& values, std::size_t each) {
    std::remove_reference_t<decltype(result)> picked;
    picked.reserve(each * triangles.size());
    for (const Index t : triangles) {
      for (std::size_t k = 0; k < each; ++k) picked.push_back(values[each * t + k]);
    }
    result = std::move(picked);
  };
  pick(to.surface.triangles, from.surface.triangles, 1);
  for_each_attribute(to, from, pick);
}

}  // namespace

void keep_triangles(Mesh& mesh, std::span<const Index> triangles) {
  pick_triangles(mesh, mesh, triangles);
}

void drop_unused_positions(Mesh& mesh) {
  const std::vector<Index> moved_to = drop_unused_positions(mesh.surface);
  if (mesh.skin.empty()) return;
  for (Index p = 0; p < moved_to.size(); ++p) {
    if (moved_to[p] != no_index) mesh.skin[moved_to[p]] = mesh.skin[p];
  }
  mesh.skin.resize(mesh.surface.positions.size());
}

void flip_triangle(Mesh& mesh, Index triangle) {
  const std::size_t first = std::size_t{3} * triangle;
  std::swap(mesh.surface.triangles[triangle][1], mesh.surface.triangles[triangle][2]);
  if (!mesh.uvs.empty()) std::swap(mesh.uvs[first + 1], mesh.uvs[first + 2]);
  if (!mesh.colors.empty()) std::swap(mesh.colors[first + 1], mesh.colors[first + 2]);
  if (mesh.normals.empty()) return;
  std::swap(mesh.normals[first + 1], mesh.normals[first + 2]);
  const Vec3 front = mesh.surface.area_vector(triangle);
  for (Vec3f& normal : std::span(mesh.normals).subspan(first, 3)) {
    if (dot(to_double(normal), front) < 0) normal = to_float(-to_double(normal));
  }
}

void add_triangle_like(Mesh& mesh, const Triangle& triangle, const Mesh& from, Index source) {
  const std::size_t first = std::size_t{3} * source;
  for (const Index corner : triangle) {
    const Vec3 weights =
        corner_weights(from.surface.corners(source), mesh.surface.positions[corner]);
    const auto blend = [&](const auto& values, auto member) {
      return static_cast<float>(dot(
          weights, {values[first].*member, values[first + 1].*member, values[first + 2].*member}));
    };
    if (const auto& n = from.normals; !n.empty()) {
      const Vec3 normal{blend(n, &Vec3f::x), blend(n, &Vec3f::y), blend(n, &Vec3f::z)};
      mesh.normals.push_back(to_float(normalized(normal, {})));
    }
    if (const auto& uv = from.uvs; !uv.empty()) {
      mesh.uvs.push_back({blend(uv, &Vec2f::x), blend(uv, &Vec2f::y)});
    }
    if (const auto& c = from.colors; !c.empty()) {
      mesh.colors.push_back(
          {blend(c, &Color::r), blend(c, &Color::g), blend(c, &Color::b), blend(c, &Color::a)});
    }
  }
  if (!from.material_of.empty()) mesh.material_of.push_back(from.material(source));
  if (!from.object_of.empty()) mesh.object_of.push_back(from.object(source));
  mesh.surface.triangles.push_back(triangle);
}

Mesh empty_like(const Mesh& mesh) { return {.materials = mesh.materials, .objects = mesh.objects}; }

Mesh part_of(const Mesh& mesh, std::span<const Index> triangles) {
  Mesh part;
  pick_triangles(part, mesh, triangles);
  std::vector<Index> used;
  for (const Triangle& triangle : part.surface.triangles) {
    used.insert(used.end(), triangle.begin(), triangle.end());
  }
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (const Index p : used) part.surface.positions.push_back(mesh.surface.positions[p]);
  for (Triangle& triangle : part.surface.triangles) {
    for (Index& corner : triangle) {
      corner =
          static_cast<Index>(std::lower_bound(used.begin(), used.end(), corner) - used.begin());
    }
  }
  return part;
}

void append(Mesh& whole, const Mesh& part) {
  append(whole.surface, part.surface);
  for_each_attribute(whole, part, [](auto& result, const auto& values, std::size_t /*each*/) {
    result.insert(result.end(), values.begin(), values.end());
  });
}

}  // namespace shatter
