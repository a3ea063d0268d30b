#include "read/mesh/polygons.h"

#include <algorithm>
#include <span>

#include "base/cancellation.h"
#include "base/limits.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {
namespace {

/// Whether the triangles from the first corner all have some area and turn the same way.
bool fan_covers(std::span<const Vec3> positions, std::span<const Index> loop) {
  const auto blade = [&](std::size_t k) {
    return double_area_vector(positions[loop[0]], positions[loop[k - 1]], positions[loop[k]]);
  };
  Vec3 total;
  for (std::size_t k = 2; k < loop.size(); ++k) total += blade(k);
  for (std::size_t k = 2; k < loop.size(); ++k) {
    if (!(dot(blade(k), total) > 1e-6 * length_squared(total))) return false;
  }
  return true;
}

/// Appends the triangles of one face, as indices into all corners, of which `first` is its own.
void split_face(std::span<const Vec3> positions, std::span<const Index> loop, Index first,
                std::vector<Triangle>& triangles) {
  if (loop.size() <= 3 || fan_covers(positions, loop)) {
    for (Index k = 2; k < loop.size(); ++k) triangles.push_back({first, first + k - 1, first + k});
    return;
  }
  std::vector<Index> distinct;
  std::vector<std::pair<Index, Index>> corner_at;
  for (Index k = 0; k < loop.size(); ++k) {
    if (loop[k] == loop[(k + 1) % loop.size()]) continue;
    distinct.push_back(loop[k]);
    corner_at.emplace_back(loop[k], first + k);
  }
  if (distinct.size() < 3) return;
  std::sort(corner_at.begin(), corner_at.end());
  std::vector<Triangle> pieces;
  triangulate_loop(positions, distinct, pieces);
  for (Triangle piece : pieces) {
    for (Index& corner : piece) {
      corner = std::lower_bound(corner_at.begin(), corner_at.end(), std::pair{corner, 0U})->second;
    }
    triangles.push_back(piece);
  }
}

template <typename Value>
std::vector<Value> pick_corners(const std::vector<Value>& values,
                                const std::vector<Triangle>& triangles) {
  std::vector<Value> picked;
  if (values.empty()) return picked;
  picked.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) {
    for (const Index corner : triangle) picked.push_back(values[corner]);
  }
  return picked;
}

}  // namespace

MeshFile to_mesh_file(Polygons polygons) {
  MeshFile file;
  Mesh& mesh = file.mesh;
  std::vector<Triangle>& triangles = mesh.surface.triangles;
  triangles.reserve(polygons.sizes.size());
  Index first = 0;
  for (std::size_t face = 0; face < polygons.sizes.size(); ++face) {
    throw_if_cancelled();
    const Index size = polygons.sizes[face];
    split_face(polygons.positions, std::span(polygons.corners).subspan(first, size), first,
               triangles);
    first += size;
    file.triangulated |= size != 3;
    if (!polygons.material_of.empty()) {
      mesh.material_of.resize(triangles.size(), polygons.material_of[face]);
    }
    if (!polygons.object_of.empty()) {
      mesh.object_of.resize(triangles.size(), polygons.object_of[face]);
    }
  }
  mesh.normals = pick_corners(polygons.normals, triangles);
  mesh.uvs = pick_corners(polygons.uvs, triangles);
  mesh.colors = pick_corners(polygons.colors, triangles);
  mesh.tangents = pick_corners(polygons.tangents, triangles);
  for (const auto& set : polygons.more_uvs) mesh.more_uvs.push_back(pick_corners(set, triangles));
  for (Triangle& triangle : triangles) {
    for (Index& corner : triangle) corner = polygons.corners[corner];
  }
  mesh.surface.positions = std::move(polygons.positions);
  // A material's colour multiplies the vertex colours.
  if (!mesh.colors.empty()) mesh.materials[0].color = Color{};
  return file;
}

void check_triangle_count(std::size_t count, std::string_view path) {
  if (count <= limits::max_triangles) return;
  fail(ErrorKind::request, "{}: has more than the limit of {} triangles; simplify it first", path,
       limits::max_triangles);
}

Color from_srgb(double red, double green, double blue, double opacity) {
  const auto unit = [](double value) { return value > 0 ? std::min(value, 1.0) : 0.0; };
  const auto linear = [&](double value) {
    const double c = unit(value);
    return static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
  };
  return {linear(red), linear(green), linear(blue), static_cast<float>(unit(opacity))};
}

}  // namespace shatter
