#include "simplify/collapse_costs.h"

#include <algorithm>

#include "geometry/edges.h"

namespace shatter {
namespace {

/// A cut face is seen briefly and in motion, so it may stray about three times as far as the skin.
constexpr double cut_face_weight = 0.1;

/// The distances, in units of the model's size, that look as wrong as a normal turned by a radian
/// and a colour that goes from black to full.
constexpr double normal_length = 0.01;
constexpr double color_length = 0.03;

/// A texture that slides along the surface shows less than a surface that moves as far.
constexpr double slide_weight = 0.15;

/// Keeps a point from sliding far along a surface that is nearly flat, for next to no gain.
constexpr double shift_damping = 0.05;

double weight_of(const ShardVertex& vertex) { return vertex.interior ? cut_face_weight : 1; }

Vec2f uv_in(const ShardMesh& mesh, Index vertex, Index set) {
  const ShardVertex& own = mesh.vertices[vertex];
  return set == 0 || own.detail == no_index ? own.uv : mesh.details[own.detail].more_uvs[set - 1];
}

/// Per material: the length on the skin of one unit of UV.
std::vector<double> uv_lengths(const Assembly& assembly, std::size_t material_count, Index set) {
  std::vector<double> areas(material_count);
  std::vector<double> uv_areas(material_count);
  for (Index face = 0; face < assembly.mesh.triangles.size(); ++face) {
    const auto uv = [&](int k) {
      return to_double(uv_in(assembly.mesh, assembly.mesh.triangles[face][k], set));
    };
    const auto [a, b, c] = assembly.corners(face);
    areas[assembly.mesh.material_of[face]] += length(double_area_vector(a, b, c));
    uv_areas[assembly.mesh.material_of[face]] += std::abs(cross(uv(1) - uv(0), uv(2) - uv(0)));
  }
  // A palette has UVs with no area, which must still not be mixed.
  constexpr double longest = 10;
  for (std::size_t m = 0; m < material_count; ++m) {
    areas[m] = uv_areas[m] > 0 ? std::min(std::sqrt(areas[m] / uv_areas[m]), longest) : longest;
  }
  return areas;
}

}  // namespace

bool is_needle(const std::array<Vec3, 3>& corners) {
  const auto& [a, b, c] = corners;
  const double longest =
      std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
  return length_squared(double_area_vector(a, b, c)) <=
         longest * flat_triangle_height * flat_triangle_height;
}

CollapseCosts::CollapseCosts(const Assembly& assembly, const ShardMeshes& meshes)
    : quadrics_(assembly.points.size()),
      point_areas_(assembly.points.size()),
      vertex_areas_(assembly.mesh.vertices.size()) {
  read_looks(assembly, meshes);
  for (Index face = 0; face < assembly.mesh.triangles.size(); ++face) add_face(assembly, face);
  Index first_face = 0;
  for (const ShardMesh& shard : meshes.shards) {
    add_borders(assembly, shard, first_face);
    first_face += count_of(shard.triangles);
  }
}

void CollapseCosts::read_looks(const Assembly& assembly, const ShardMeshes& meshes) {
  const ShardMesh& mesh = assembly.mesh;
  std::vector<Index> material_of(mesh.vertices.size());
  for (Index face = 0; face < mesh.triangles.size(); ++face) {
    for (const Index vertex : mesh.triangles[face]) material_of[vertex] = mesh.material_of[face];
  }
  std::vector<std::vector<double>> lengths;
  for (Index set = 0; meshes.has_uvs && set <= meshes.more_uv_sets; ++set)
    lengths.push_back(uv_lengths(assembly, meshes.materials.size(), set));
  const auto add = [&](double scale, std::initializer_list<float> values) {
    for (const float value : values) looks_.push_back(std::isfinite(value) ? value * scale : 0);
  };
  for (Index v = 0; v < mesh.vertices.size(); ++v) {
    const ShardVertex& vertex = mesh.vertices[v];
    const auto& [r, g, b, a] = vertex.color;
    add(normal_length, {vertex.normal.x, vertex.normal.y, vertex.normal.z});
    for (Index set = 0; set < lengths.size(); ++set) {
      const Vec2f uv = uv_in(mesh, v, set);
      add(slide_weight * lengths[set][material_of[v]], {uv.x, uv.y});
    }
    if (meshes.has_colors) add(color_length, {r, g, b, a});
    if (v == 0) channels_ = looks_.size();
  }
  fields_.resize(looks_.size());
}

void CollapseCosts::add_face(const Assembly& assembly, Index face) {
  const std::array<Vec3, 3> corners = assembly.corners(face);
  if (is_needle(corners)) return;
  const Triangle& vertices = assembly.mesh.triangles[face];
  const ShardVertex& first = assembly.mesh.vertices[vertices[0]];
  const Vec3 normal = double_area_vector(corners[0], corners[1], corners[2]);
  const double area = weight_of(first) * length(normal) / 2;
  Quadric quadric;
  quadric.add({normalized(normal), -dot(normalized(normal), corners[0])}, area);

  // The UVs of a cut face are a projection, which a moved vertex can follow.
  for (std::size_t channel = 0; channel < channels_ && !first.interior; ++channel) {
    const auto value = [&](int k) { return looks_[vertices[k] * channels_ + channel]; };
    const LinearField field = field_through(corners, {value(0), value(1), value(2)});
    quadric.add(field, area);
    for (const Index vertex : vertices) fields_[vertex * channels_ + channel].add(field, area);
  }
  for (const Index vertex : vertices) {
    quadrics_[assembly.point_of(vertex)].add(quadric);
    point_areas_[assembly.point_of(vertex)] += area;
    if (!first.interior) vertex_areas_[vertex] += area;
  }
}

/// Holds in place the open edges of a shard, those between two materials or two cracks, and knife
/// edges, which could otherwise be worn far back while staying near both their faces.
void CollapseCosts::add_borders(const Assembly& assembly, const ShardMesh& shard,
                                Index first_face) {
  const Surface surface = surface_of(shard);
  const Edges edges(surface);
  const auto vertex_on = [&](Index side) -> const ShardVertex& {
    return shard.vertices[shard.triangles[side / 3][0]];
  };
  const auto is_border = [&](Index side, Index twin) {
    if (dot(surface.area_vector(side / 3), surface.area_vector(twin / 3)) < 0) return true;
    return vertex_on(side).interior == vertex_on(twin).interior &&
           (shard.material_of[side / 3] != shard.material_of[twin / 3] ||
            vertex_on(side).crack != vertex_on(twin).crack);
  };
  for (Index side = 0; side < 3 * shard.triangles.size(); ++side) {
    const Index twin = edges.twin(side);
    if (twin != no_index && !is_border(side, twin)) continue;
    const Triangle points = assembly.points_of(first_face + side / 3);
    const auto [a, b, c] = assembly.corners(first_face + side / 3);
    if (is_needle({a, b, c})) continue;
    const Index tail = points[side % 3];
    const Index head = points[next_side(side) % 3];
    const Vec3 along = assembly.points[head] - assembly.points[tail];
    const Vec3 across = normalized(cross(along, double_area_vector(a, b, c)), {});
    for (const Index point : {tail, head}) {
      quadrics_[point].add({across, -dot(across, assembly.points[tail])},
                           weight_of(vertex_on(side)) * length_squared(along));
    }
  }
}

double CollapseCosts::of_vertex(Index vertex, const Vec3& to, Index like) const {
  const double area = vertex_areas_[vertex];
  double cost = 0;
  for (std::size_t channel = 0; channel < channels_ && area > 0; ++channel) {
    const double value = looks_[like * channels_ + channel];
    cost += value * (area * value - 2 * fields_[vertex * channels_ + channel].at(to));
  }
  return cost;
}

Vec3 CollapseCosts::best_shift(Index point, const Vec3& place,
                               std::span<const Index> vertices) const {
  Vec3 slope = quadrics_[point].half_gradient(place);
  for (const Index vertex : vertices) {
    for (std::size_t at = vertex * channels_; at < (vertex + 1) * channels_; ++at)
      slope -= fields_[at].gradient * looks_[at];
  }
  const Mat3 form = quadrics_[point].form();
  const Mat3 damped = form + diagonal_matrix({1, 1, 1}) * (shift_damping * trace(form));
  const double scale = determinant(damped);
  if (!(scale > 0)) return {};
  const auto& [a, b, c] = damped.rows;
  return Mat3{{cross(b, c), cross(c, a), cross(a, b)}} * slope / -scale;
}

void CollapseCosts::merge_points(Index from, Index into) {
  quadrics_[into].add(quadrics_[from]);
  point_areas_[into] += point_areas_[from];
}

void CollapseCosts::merge_vertices(Index from, Index into) {
  vertex_areas_[into] += vertex_areas_[from];
  for (std::size_t channel = 0; channel < channels_; ++channel) {
    fields_[into * channels_ + channel].add(fields_[from * channels_ + channel]);
  }
}

}  // namespace shatter
