#include "jobs/inspect/inspect_marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "emit/obj/mtl.h"
#include "geometry/edges.h"
#include "geometry/mesh_edits.h"

namespace shatter {
namespace {

/// A closed, three-sided bar along each side.
Surface bars_along(const Diagnosis& diagnosis, std::span<const Index> sides) {
  const Surface& surface = diagnosis.surface;
  const double radius = 0.002 * diagnosis.bounds.size();
  Surface bars;
  for (const Index side : sides) {
    const Vec3& from = surface.positions[tail_of(surface, side)];
    const Vec3& to = surface.positions[head_of(surface, side)];
    const Vec3 along = normalized(to - from);
    const auto [u, v] = tangents_of(along);
    const Index first = count_of(bars.positions);
    for (const Vec3& end : {from - along * radius, to + along * radius}) {
      for (const Vec3& out : {u, v * 0.866 - u * 0.5, v * -0.866 - u * 0.5}) {
        bars.positions.push_back(end + out * radius);
      }
    }
    bars.triangles.push_back({first, first + 2, first + 1});
    bars.triangles.push_back({first + 3, first + 4, first + 5});
    for (Index k = 0; k < 3; ++k) {
      const Index a = first + k;
      const Index b = first + (k + 1) % 3;
      bars.triangles.push_back({a, b, b + 3});
      bars.triangles.push_back({a, b + 3, a + 3});
    }
  }
  return bars;
}

}  // namespace

OutputFiles marks_files(const Diagnosis& diagnosis, const std::string& stem) {
  std::string obj = fmt::format("mtllib {}.mtl\n", stem);
  std::vector<Material> materials;
  std::vector<std::string> names;
  Index first = 1;
  const auto add = [&](const std::string& name, const Color& color, const Surface& surface) {
    if (surface.triangles.empty()) return;
    materials.push_back({.name = name, .color = color});
    names.push_back(name);
    obj += fmt::format("o {0}\nusemtl {0}\n", name);
    for (const Vec3& position : surface.positions) {
      const Vec3f p = to_float(position);
      obj += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    }
    for (const auto& [a, b, c] : surface.triangles) {
      obj += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
    }
    first += count_of(surface.positions);
  };

  const Mesh mesh{.surface = diagnosis.surface};
  std::vector<Index> sound;
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    if (!std::ranges::binary_search(diagnosis.crossing_triangles, t) &&
        !std::ranges::binary_search(diagnosis.repeated_triangles, t)) {
      sound.push_back(t);
    }
  }
  std::vector<Index> collapsed_sides;
  for (const Index t : diagnosis.collapsed_triangles) {
    collapsed_sides.insert(collapsed_sides.end(), {3 * t, 3 * t + 1});
  }
  add("surface", {0.6F, 0.6F, 0.6F}, part_of(mesh, sound).surface);
  add("self_crossings", {1, 0.8F, 0}, part_of(mesh, diagnosis.crossing_triangles).surface);
  add("repeated_triangles", {0, 0.8F, 0.8F}, part_of(mesh, diagnosis.repeated_triangles).surface);
  add("open_edges", {1, 0, 0}, bars_along(diagnosis, diagnosis.open_edges));
  add("non_manifold_edges", {1, 0, 1}, bars_along(diagnosis, diagnosis.non_manifold_edges));
  add("flipped_edges", {0, 0.2F, 1}, bars_along(diagnosis, diagnosis.flipped_edges));
  add("collapsed_triangles", {0, 0.8F, 0}, bars_along(diagnosis, collapsed_sides));

  OutputFiles files = mtl_files(materials, names, stem, false);
  files.push_back({"obj", stem + ".obj", std::move(obj)});
  return files;
}

}  // namespace shatter
