#include "scene/flip_slivers.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

namespace shatter {
namespace {

double angle_at(const Vec3& apex, const Vec3& a, const Vec3& b) {
  return std::atan2(length(cross(a - apex, b - apex)), dot(a - apex, b - apex));
}

/// Two triangles a b c and b a d, by their vertices.
struct FlippedQuad {
  Index a, b, c, d;
};

/// Whether the two diagonals agree on the look where they cross: `s` along a b and `t` along c d.
bool diagonals_look_alike(const ShardMesh& mesh, const FlippedQuad& quad, double s, double t) {
  const auto agrees = [&](double within, const auto& value_of) {
    const auto at = [&](Index vertex) -> Vec3 { return value_of(mesh.vertices[vertex]); };
    return distance(lerp(at(quad.a), at(quad.b), s), lerp(at(quad.c), at(quad.d), t)) <= within;
  };
  bool alike = agrees(1e-2, [](const ShardVertex& v) { return to_double(v.normal); }) &&
               agrees(1e-5,
                      [](const ShardVertex& v) {
                        return Vec3{v.uv.x, v.uv.y, 0};
                      }) &&
               agrees(2e-3, [](const ShardVertex& v) {
                 return Vec3{v.color.r, v.color.g, v.color.b};
               });
  for (std::size_t set = 0; set + 1 < max_uv_sets && !mesh.details.empty(); ++set) {
    alike = alike && agrees(1e-5, [&](const ShardVertex& v) {
              const Vec2f uv =
                  v.detail == no_index ? Vec2f{} : mesh.details[v.detail].more_uvs[set];
              return Vec3{uv.x, uv.y, 0};
            });
  }
  return alike;
}

/// Delaunay's rule, with a margin so that rounding cannot turn an edge back.
bool is_better_flipped(const ShardMesh& mesh, const FlippedQuad& quad) {
  const auto at = [&](Index v) { return to_double(mesh.positions[mesh.vertices[v].position]); };
  const auto [a, b, c, d] = std::array{at(quad.a), at(quad.b), at(quad.c), at(quad.d)};
  if (angle_at(c, a, b) + angle_at(d, a, b) < std::numbers::pi + 0.1) return false;
  const Vec3 normal = cross(b - a, c - d);
  const double square = length_squared(normal);
  const double rounding = 2e-7 * std::max(length(a), length(b));
  if (!(square > 0) || std::abs(dot(c - a, normal)) > rounding * std::sqrt(square)) return false;
  const double s = dot(cross(c - a, c - d), normal) / square;
  const double t = dot(cross(b - a, c - a), normal) / square;
  return s > 0 && s < 1 && t >= 0 && t <= 1 && diagonals_look_alike(mesh, quad, s, t);
}

/// Flips each triangle at most once, and returns whether any was.
bool flip_once(ShardMesh& mesh) {
  const auto edge = [&](Index from, Index to) {
    return std::pair{mesh.vertices[from].position, mesh.vertices[to].position};
  };
  std::map<std::pair<Index, Index>, std::size_t> corner_of;  // Where each edge starts.
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    for (std::size_t k = 0; k < 3; ++k)
      corner_of[edge(mesh.triangles[t][k], mesh.triangles[t][(k + 1) % 3])] = 3 * t + k;
  }
  const auto vertex = [&](std::size_t corner, std::size_t ahead) {
    return mesh.triangles[corner / 3][(corner + ahead) % 3];
  };
  std::vector<bool> flipped(mesh.triangles.size());
  for (std::size_t own = 0; own < 3 * mesh.triangles.size(); ++own) {
    if (flipped[own / 3] || mesh.vertices[vertex(own, 0)].interior) continue;
    const auto found = corner_of.find(edge(vertex(own, 1), vertex(own, 0)));
    if (found == corner_of.end()) continue;
    const std::size_t other = found->second;
    const FlippedQuad quad{vertex(own, 0), vertex(own, 1), vertex(own, 2), vertex(other, 2)};
    if (flipped[other / 3] || vertex(other, 0) != quad.b || vertex(other, 1) != quad.a ||
        mesh.material_of[own / 3] != mesh.material_of[other / 3] ||
        corner_of.contains(edge(quad.c, quad.d)) || !is_better_flipped(mesh, quad)) {
      continue;
    }
    mesh.triangles[own / 3] = {quad.c, quad.a, quad.d};
    mesh.triangles[other / 3] = {quad.d, quad.b, quad.c};
    corner_of[edge(quad.c, quad.d)] = other;
    corner_of[edge(quad.d, quad.c)] = own;
    flipped[own / 3] = flipped[other / 3] = true;
  }
  return std::ranges::count(flipped, true) > 0;
}

}  // namespace

void flip_slivers(ShardMesh& mesh) {
  constexpr int most_rounds = 8;
  int round = 0;
  while (round < most_rounds && flip_once(mesh)) ++round;
}

}  // namespace shatter
