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
  if (!from.tangents.empty()) visit(to.tangents, from.tangents, 3);
  if (to.more_uvs.size() < from.more_uvs.size()) to.more_uvs.resize(from.more_uvs.size());
  for (std::size_t set = 0; set < from.more_uvs.size(); ++set) {
    visit(to.more_uvs[set], from.more_uvs[set], 3);
  }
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
  for_each_attribute(mesh, mesh, [&](auto& values, const auto& /*same*/, std::size_t each) {
    if (each == 3) std::swap(values[first + 1], values[first + 2]);
  });
  if (mesh.normals.empty()) return;
  const Vec3 front = mesh.surface.area_vector(triangle);
  for (std::size_t corner = first; corner < first + 3; ++corner) {
    if (dot(to_double(mesh.normals[corner]), front) < 0) reverse_shading(mesh, corner);
  }
}

void reverse_shading(Mesh& mesh, std::size_t corner) {
  if (!mesh.normals.empty()) mesh.normals[corner] = to_float(-to_double(mesh.normals[corner]));
  if (!mesh.tangents.empty()) mesh.tangents[corner] = mesh.tangents[corner].reversed();
}

Tangent blend_tangents(const Tangent* corners, const Vec3& weights) {
  Vec3 sum;
  for (std::size_t k = 0; k < 3; ++k) sum += to_double(corners[k].direction) * weights[k];
  return {to_float(sum), corners[max_axis(weights)].sign};
}

void add_triangle_like(Mesh& mesh, const Triangle& triangle, const Mesh& from, Index source) {
  const std::size_t first = std::size_t{3} * source;
  if (mesh.more_uvs.size() < from.more_uvs.size()) mesh.more_uvs.resize(from.more_uvs.size());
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
    for (std::size_t set = 0; set < from.more_uvs.size(); ++set) {
      const auto& uv = from.more_uvs[set];
      mesh.more_uvs[set].push_back({blend(uv, &Vec2f::x), blend(uv, &Vec2f::y)});
    }
    if (!from.tangents.empty()) {
      mesh.tangents.push_back(blend_tangents(&from.tangents[first], weights));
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
