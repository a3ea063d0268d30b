#include "geometry/shading.h"

#include <algorithm>
#include <bit>

#include "base/index_table.h"
#include "geometry/corner_normals.h"
#include "geometry/gltf_material.h"

namespace shatter {
namespace {

constexpr double source_crease_degrees = 35;

bool has_direction(const Vec3f& vector) {
  return is_finite(to_double(vector)) && vector != Vec3f{};
}

Vec3 across(const Vec3& normal, const Vec3& vector) {
  return normalized(vector - normal * dot(normal, vector), {});
}

/// Sums the tangents of the triangles that share a position, a normal, a UV and a handedness, each
/// by its angle there.
class TangentSums {
 public:
  TangentSums(const Mesh& mesh, const std::vector<Vec3f>& normals)
      : mesh_(mesh), normals_(normals), vertices_(normals.size()), vertex_of_(normals.size()) {}

  void add_triangle(std::size_t triangle) {
    const TextureImage& map = mesh_.materials[mesh_.material(triangle)].normal_map;
    const std::vector<Vec2f>& set = mesh_.uv_set(map.uv_set);
    std::array<Vec2, 3> uvs;
    for (std::size_t k = 0; k < 3 && !set.empty(); ++k) {
      uvs[k] = map.transform(to_double(set[3 * triangle + k]));
    }
    const std::array<Vec3, 3> corners = mesh_.surface.corners(triangle);
    const Tangent own = triangle_tangent(corners, uvs).value_or(Tangent{{}, 1});
    for (std::size_t k = 0; k < 3; ++k) {
      const std::size_t corner = 3 * triangle + k;
      const Vec3f& normal = normals_[corner];
      const Vec2f uv = to_float(uvs[k]);
      const auto [vertex, is_new] =
          vertices_.insert({mesh_.surface.triangles[triangle][k], key(normal.x), key(normal.y),
                            key(normal.z), key(uv.x), key(uv.y), key(own.sign)});
      if (is_new) sums_.push_back({{}, own.sign});
      vertex_of_[corner] = vertex;

      const Vec3 up = to_double(normal);
      const double cosine = dot(across(up, corners[(k + 1) % 3] - corners[k]),
                                across(up, corners[(k + 2) % 3] - corners[k]));
      sums_[vertex].direction +=
          across(up, to_double(own.direction)) * std::acos(std::clamp(cosine, -1.0, 1.0));
    }
  }

  [[nodiscard]] Tangent at(std::size_t corner) const {
    const Sum& sum = sums_[vertex_of_[corner]];
    return squared_to(to_double(normals_[corner]), {to_float(sum.direction), sum.sign});
  }

 private:
  struct Sum {
    Vec3 direction;
    float sign = 1;
  };

  /// Values that differ only by rounding, as after repair has split a triangle, mostly agree.
  static std::uint32_t key(float value) {
    constexpr float steps = 65'536;
    return std::bit_cast<std::uint32_t>(std::round(value * steps) + 0.0F);
  }

  const Mesh& mesh_;
  const std::vector<Vec3f>& normals_;
  TupleNumbers<7> vertices_;
  std::vector<Index> vertex_of_;  ///< Per corner.
  std::vector<Sum> sums_;
};

}  // namespace

std::vector<Vec3f> complete_normals(const Mesh& mesh) {
  if (!mesh.normals.empty() && std::ranges::all_of(mesh.normals, has_direction)) {
    return mesh.normals;
  }
  std::vector<Vec3f> normals = corner_normals(mesh.surface, source_crease_degrees);
  for (std::size_t corner = 0; corner < normals.size(); ++corner) {
    if (!mesh.normals.empty() && has_direction(mesh.normals[corner])) {
      normals[corner] = mesh.normals[corner];
    } else if (mesh.materials[mesh.material(corner / 3)].flat_shaded) {
      normals[corner] =
          to_float(normalized(mesh.surface.area_vector(corner / 3), to_double(normals[corner])));
    }
  }
  return normals;
}

std::vector<Tangent> complete_tangents(const Mesh& mesh, const std::vector<Vec3f>& normals) {
  std::vector<bool> wanted;
  for (const Material& material : mesh.materials) wanted.push_back(uses_tangents(material));
  if (std::ranges::count(wanted, true) == 0) return {};

  const auto is_given = [&](std::size_t corner) {
    return !mesh.tangents.empty() && !mesh.normals.empty() && mesh.tangents[corner].sign != 0 &&
           has_direction(mesh.tangents[corner].direction) && has_direction(mesh.normals[corner]);
  };
  std::vector<Tangent> tangents(normals.size());
  std::vector<std::size_t> lacking;
  for (std::size_t t = 0; t < mesh.surface.triangles.size(); ++t) {
    if (!wanted[mesh.material(t)]) continue;
    if (is_given(3 * t) && is_given(3 * t + 1) && is_given(3 * t + 2)) {
      std::copy_n(&mesh.tangents[3 * t], 3, &tangents[3 * t]);
    } else {
      lacking.push_back(t);
    }
  }
  if (lacking.empty()) return tangents;

  TangentSums sums(mesh, normals);
  for (const std::size_t t : lacking) sums.add_triangle(t);
  for (const std::size_t t : lacking) {
    for (std::size_t corner = 3 * t; corner < 3 * t + 3; ++corner) {
      tangents[corner] = sums.at(corner);
    }
  }
  return tangents;
}

std::optional<Tangent> triangle_tangent(const std::array<Vec3, 3>& corners,
                                        const std::array<Vec2, 3>& uvs) {
  const Vec2 uv_ab = uvs[1] - uvs[0];
  const Vec2 uv_ac = uvs[2] - uvs[0];
  const double uv_area = cross(uv_ab, uv_ac);
  if (!std::isnormal(uv_area)) return std::nullopt;
  const float sign = uv_area < 0 ? -1 : 1;
  const Vec3 along_u = (corners[1] - corners[0]) * uv_ac.y - (corners[2] - corners[0]) * uv_ab.y;
  return Tangent{to_float(normalized(along_u * sign, {})), sign};
}

Tangent squared_to(const Vec3& normal, const Tangent& tangent) {
  constexpr double least_sine = 1e-4;  // Below it, what is left across the normal is rounding.
  const Vec3 given = normalized(to_double(tangent.direction), {});
  const Vec3 flat = given - normal * dot(normal, given);
  return {to_float(length(flat) > least_sine ? normalized(flat) : tangents_of(normal).u),
          tangent.sign < 0 ? -1.F : 1.F};
}

}  // namespace shatter
