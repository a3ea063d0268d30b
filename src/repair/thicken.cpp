#include "repair/thicken.h"

#include <algorithm>

#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/mesh_edits.h"
#include "repair/triangle_groups.h"

namespace shatter {
namespace {

/// The step from a position to a point that lies a unit behind all of the corners in `fan`, as
/// nearly as one point can.
Vec3 step_behind(const Surface& sheet, std::span<const Index> fan) {
  Vec3 sum;
  double total = 0;
  for (const Index corner : fan) {
    const Vec3& at = sheet.positions[tail_of(sheet, corner)];
    const Vec3 a = sheet.positions[head_of(sheet, corner)] - at;
    const Vec3 b = sheet.positions[apex_of(sheet, corner)] - at;
    const double angle = std::atan2(length(cross(a, b)), dot(a, b));
    sum += normalized(cross(a, b), {}) * angle;
    total += angle;
  }
  // The mean of the normals is as long as its mean cosine with them. A knife edge gets no spike.
  const double cosine = total > 0 ? std::max(length(sum) / total, 0.5) : 1;
  return normalized(sum, normalized(sheet.area_vector(fan[0] / 3))) / -cosine;
}

}  // namespace

void thicken(Mesh& mesh, std::span<const Index> sheet, double thickness) {
  const Mesh front = part_of(mesh, sheet);
  const Surface& surface = front.surface;
  const Edges edges(surface);
  const Index side_count = 3 * count_of(sheet);
  const auto is_joined = [&](Index side) {
    const Index twin = edges.twin(side);
    return twin != no_index && tail_of(surface, twin) == head_of(surface, side);
  };

  // Each fan of corners around a position gets a point of its own, so that branches come apart.
  DisjointSets fans(side_count);
  for (Index side = 0; side < side_count; ++side) {
    if (is_joined(side)) fans.join(side, next_side(edges.twin(side)));
  }
  std::vector<Index> behind(side_count);
  for (const std::vector<Index>& fan : groups_of(fans, side_count)) {
    for (const Index corner : fan) behind[corner] = count_of(mesh.surface.positions);
    mesh.surface.positions.push_back(surface.positions[tail_of(surface, fan[0])] +
                                     step_behind(surface, fan) * thickness);
  }

  // Each new triangle is made on the front's positions, to copy its attributes, and then moved.
  for (Index t = 0; t < sheet.size(); ++t) {
    const Triangle own = mesh.surface.triangles[sheet[t]];
    const auto add = [&](const Triangle& like, const Triangle& moved, bool is_rim) {
      add_triangle_like(mesh, like, mesh, sheet[t]);
      mesh.surface.triangles.back() = moved;
      if (mesh.normals.empty()) return;
      for (std::size_t corner = mesh.normals.size() - 3; corner < mesh.normals.size(); ++corner) {
        reverse_shading(mesh, corner);
        if (is_rim) mesh.normals[corner] = {};
      }
    };
    add({own[0], own[2], own[1]}, {behind[3 * t], behind[3 * t + 2], behind[3 * t + 1]}, false);
    for (Index side = 3 * t; side < 3 * t + 3; ++side) {
      if (is_joined(side)) continue;
      const Index a = own[side % 3];
      const Index b = own[next_side(side) % 3];
      add({b, a, a}, {b, a, behind[side]}, true);
      add({b, a, b}, {b, behind[side], behind[next_side(side)]}, true);
    }
  }
}

}  // namespace shatter
