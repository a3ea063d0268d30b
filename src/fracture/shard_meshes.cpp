#include "fracture/shard_meshes.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/parallel.h"
#include "fracture/bonds.h"
#include "fracture/whole_skin.h"
#include "geometry/corner_normals.h"
#include "geometry/corner_weights.h"
#include "geometry/gltf_material.h"
#include "geometry/mesh_edits.h"
#include "geometry/shading.h"
#include "interiors/surface_color.h"
#include "scene/look_alike.h"

namespace shatter {
namespace {

constexpr double cut_crease_degrees = 55;

using CornerVertices = std::array<ShardVertex, 3>;

/// The source's shading, complete at every corner.
struct SourceShading {
  std::vector<Vec3f> normals;
  std::vector<Tangent> tangents;  ///< Empty if no material uses them.
};

/// Fills `detail` too, unless it is null.
ShardVertex source_vertex(const Mesh& mesh, const SourceShading& shading, Index triangle,
                          const Vec3& point, VertexDetail* detail) {
  const Vec3 weights = corner_weights(mesh.surface.corners(triangle), point);
  const auto blend = [&](const auto& values, auto get) {
    return get(values[3 * triangle]) * weights.x + get(values[3 * triangle + 1]) * weights.y +
           get(values[3 * triangle + 2]) * weights.z;
  };
  const auto widen = [](const auto& value) { return to_double(value); };
  ShardVertex vertex;
  vertex.normal = to_float(normalized(blend(shading.normals, widen)));
  if (!mesh.uvs.empty()) vertex.uv = to_float(blend(mesh.uvs, widen));
  if (!mesh.colors.empty()) {
    const auto channel = [&](float Color::*member) {
      return static_cast<float>(
          blend(mesh.colors, [=](const Color& c) { return double{c.*member}; }));
    };
    vertex.color = {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
  }
  if (detail == nullptr) return vertex;
  for (std::size_t set = 0; set < mesh.more_uvs.size(); ++set) {
    detail->more_uvs[set] = to_float(blend(mesh.more_uvs[set], widen));
  }
  if (!shading.tangents.empty() && shading.tangents[3 * triangle].sign != 0) {
    detail->tangent = squared_to(to_double(vertex.normal),
                                 blend_tangents(&shading.tangents[3 * triangle], weights));
  }
  return vertex;
}

/// Shades the cut faces of one shard. A chart is a set of them with one projection for its UVs: a
/// flat facet, or all the facets of a rough or curved cut that face one neighbour.
class CutShading {
 public:
  CutShading(const Fracture& fracture, const Shard& shard)
      : surface_(shard.piece.surface), grain_(shard.grain), chart_of_(shard.piece.origins.size()) {
    std::map<std::pair<bool, Index>, Index> known;
    std::vector<Index> smooth_groups;
    for (Index t = 0; t < chart_of_.size(); ++t) {
      const Origin origin = shard.piece.origins[t];
      if (!origin.is_cut()) continue;
      if (t > 0 && origin == shard.piece.origins[t - 1]) {
        chart_of_[t] = chart_of_[t - 1];
      } else {
        const bool smooth = run_of(fracture, origin.facet()).smooth;
        const Index crack = shard.crack_of[t];
        const Index key = !smooth             ? origin.facet()
                          : crack == no_index ? crack
                                              : fracture.cracks[crack][0];
        chart_of_[t] = known.try_emplace({smooth, key}, count_of(charts_)).first->second;
        if (chart_of_[t] == charts_.size()) charts_.push_back({.smooth = smooth});
      }
      Chart& chart = charts_[chart_of_[t]];
      chart.normal += surface_.area_vector(t);
      if (!chart.smooth) continue;
      smooth_groups.resize(chart_of_.size(), no_index);
      smooth_groups[t] = chart_of_[t];
    }
    for (Chart& chart : charts_) {
      chart.normal = normalized(chart.normal);
      chart.tangents = tangents_on(chart.normal);
    }
    if (!smooth_groups.empty())
      normals_ = corner_normals(surface_, cut_crease_degrees, smooth_groups);
  }

  [[nodiscard]] CornerVertices vertices(Index triangle) const {
    const Chart& chart = charts_[chart_of_[triangle]];
    const Tangents tangents = chart.smooth ? tangents_for(chart, triangle) : chart.tangents;
    CornerVertices result;
    for (Index k = 0; k < 3; ++k) {
      const Vec3& point = surface_.positions[surface_.triangles[triangle][k]];
      result[k].normal = chart.smooth ? normals_[3 * triangle + k] : to_float(chart.normal);
      result[k].uv = to_float(Vec2{dot(point, tangents.u), dot(point, tangents.v)});
    }
    return result;
  }

  /// For one of vertices(), under a material that uses tangents.
  [[nodiscard]] Tangent tangent(Index triangle, const ShardVertex& vertex,
                                const UvTransform& transform) const {
    const Chart& chart = charts_[chart_of_[triangle]];
    const auto [u, v] = chart.smooth ? tangents_for(chart, triangle) : chart.tangents;
    const std::optional<Tangent> found =
        triangle_tangent({Vec3{}, u, v}, {transform({0, 0}), transform({1, 0}), transform({0, 1})});
    return squared_to(to_double(vertex.normal), found.value_or(Tangent{}));
  }

 private:
  struct Chart {
    bool smooth = false;
    Vec3 normal;
    Tangents tangents;
  };

  /// A face that turns far from its chart, as round a bore, is projected along an axis instead.
  [[nodiscard]] Tangents tangents_for(const Chart& chart, Index triangle) const {
    const Vec3 normal = normalized(surface_.area_vector(triangle), chart.normal);
    if (dot(normal, chart.normal) > 0.6) return chart.tangents;
    const std::size_t axis = max_axis(abs_each(normal));
    Vec3 along;
    along[axis] = normal[axis] < 0 ? -1 : 1;
    return tangents_on(along);
  }

  /// U follows the grain, on a face that does not cut straight across it.
  [[nodiscard]] Tangents tangents_on(const Vec3& normal) const {
    const Vec3 along = grain_ - normal * dot(grain_, normal);
    if (length_squared(along) < 0.01) return tangents_of(normal);
    return {normalized(along), cross(normal, normalized(along))};
  }

  const Surface& surface_;
  Vec3 grain_;
  std::vector<Index> chart_of_;
  std::vector<Chart> charts_;
  std::vector<Vec3f> normals_;
};

ShardMesh dress(const Fracture& fracture, const Shard& shard, const SourceShading& shading,
                Index interior_material, const Material& interior, Index skin_material) {
  const Mesh& source = fracture.solid->mesh;
  const Surface& surface = shard.piece.surface;
  const auto material_of = [&](Index t) {
    const Origin origin = shard.piece.origins[t];
    if (origin.is_cut()) return interior_material;
    return skin_material != no_index ? skin_material : source.material(origin.source());
  };
  std::vector<Index> order(surface.triangles.size());
  std::iota(order.begin(), order.end(), Index{0});
  if (!std::ranges::is_sorted(order, {}, material_of))
    std::ranges::stable_sort(order, {}, material_of);

  ShardMesh mesh;
  mesh.positions.reserve(surface.positions.size());
  for (const Vec3& position : surface.positions) mesh.positions.push_back(to_float(position));
  mesh.triangles.reserve(order.size());
  mesh.material_of.reserve(order.size());

  std::vector<Index> latest_at(surface.positions.size(), no_index);
  std::vector<Index> earlier;
  const bool cuts_use_tangents = uses_tangents(interior);
  const bool has_details =
      cuts_use_tangents || !shading.tangents.empty() || !source.more_uvs.empty();
  VertexDetail detail;
  const auto add_vertex = [&](const ShardVertex& vertex) {
    Index& latest = latest_at[vertex.position];
    for (Index i = latest, tries = 0; i != no_index && tries < 16; i = earlier[i], ++tries) {
      if (look_alike(mesh.vertices[i], vertex) &&
          (!has_details || look_alike(mesh.details[i], detail))) {
        return i;
      }
    }
    earlier.push_back(latest);
    mesh.vertices.push_back(vertex);
    if (has_details) {
      mesh.vertices.back().detail = count_of(mesh.details);
      mesh.details.push_back(detail);
    }
    return latest = count_of(mesh.vertices) - 1;
  };

  const CutShading cut_shading(fracture, shard);
  for (const Index t : order) {
    const Origin origin = shard.piece.origins[t];
    CornerVertices vertices = origin.is_cut() ? cut_shading.vertices(t) : CornerVertices{};
    mesh.material_of.push_back(material_of(t));
    Triangle& triangle = mesh.triangles.emplace_back();
    for (Index k = 0; k < 3; ++k) {
      const Index position = surface.triangles[t][k];
      if (has_details) detail = {};
      if (!origin.is_cut()) {
        vertices[k] = source_vertex(source, shading, origin.source(), surface.positions[position],
                                    has_details ? &detail : nullptr);
      } else if (has_details) {
        detail.more_uvs.fill(vertices[k].uv);
        if (cuts_use_tangents) {
          detail.tangent = cut_shading.tangent(t, vertices[k], interior.normal_map.transform);
        }
      }
      vertices[k].position = position;
      vertices[k].interior = mesh.material_of.back() == interior_material;
      vertices[k].crack = shard.crack_of[t];
      triangle[k] = add_vertex(vertices[k]);
    }
  }
  mesh.vertices.shrink_to_fit();
  mesh.details.shrink_to_fit();
  return mesh;
}

/// Parts whose interiors have one name share a material, which among parts may be the source's.
void add_interiors(const Fracture& fracture, ShardMeshes& meshes) {
  std::vector<Material>& materials = meshes.materials;
  meshes.interior_of.assign(fracture.parts.size(), no_index);
  for (const Shard& shard : fracture.shards) {
    Index& material = meshes.interior_of[shard.part];
    if (material != no_index) continue;
    const Material& interior = fracture.parts[shard.part].interior;
    material = static_cast<Index>(std::ranges::find(materials, interior.name, &Material::name) -
                                  materials.begin());
    if (material == materials.size()) materials.push_back(interior);
    materials[material].is_interior = true;
  }
  const Index any = std::ranges::min(meshes.interior_of);
  std::ranges::replace(meshes.interior_of, no_index, any);
}

/// Laminated glass stays closed, so its cracks show only through it. A model that has no look of
/// its own is therefore made clear there. Per part: the material for that, or no_index.
std::vector<Index> add_clear_skins(const Fracture& fracture, ShardMeshes& meshes) {
  const Mesh& source = fracture.solid->mesh;
  const Material bare;
  std::vector<Index> skins(fracture.parts.size(), no_index);
  if (source.materials.size() != 1 || !source.colors.empty()) return skins;
  if (source.materials[0].name != bare.name || source.materials[0].color != bare.color ||
      !source.materials[0].color_map.bytes.empty()) {
    return skins;
  }
  const Index clear = count_of(meshes.materials);
  for (std::size_t i = 0; i < skins.size(); ++i) {
    const Part& part = fracture.parts[i];
    if (part.substance.ductility > 0 && part.interior.is_see_through()) skins[i] = clear;
  }
  if (std::ranges::count(skins, clear) > 0)
    meshes.materials.push_back(
        {.name = "clear", .color = {0.6F, 0.8F, 0.85F, 0.35F}, .roughness = 0.1F});
  return skins;
}

}  // namespace

ShardMeshes shard_meshes(const Fracture& as_cut) {
  const std::optional<Fracture> mended = with_whole_skin(as_cut);
  const Fracture& fracture = mended ? *mended : as_cut;
  const Mesh& source = fracture.solid->mesh;
  ShardMeshes meshes{.materials = source.materials,
                     .has_uvs = !source.uvs.empty(),
                     .has_colors = !source.colors.empty(),
                     .double_sided = fracture.solid->shell_thickness > 0,
                     .more_uv_sets = count_of(source.more_uvs)};
  const auto own = std::ranges::find_if(source.materials, &Material::is_interior);
  if (own != source.materials.end() && !fracture.has_parts) {
    meshes.interior_of = {static_cast<Index>(own - source.materials.begin())};
  } else {
    add_interiors(fracture, meshes);
  }
  const std::vector<Index> skins = add_clear_skins(fracture, meshes);
  SourceShading shading{complete_normals(source)};
  shading.tangents = complete_tangents(source, shading.normals);
  meshes.shards.resize(fracture.shards.size());
  parallel_for(fracture.shards.size(), [&](std::size_t i) {
    const Shard& shard = fracture.shards[i];
    const Index interior = meshes.interior_of[shard.part];
    meshes.shards[i] =
        dress(fracture, shard, shading, interior, meshes.materials[interior], skins[shard.part]);
  });
  take_surface_colors(fracture, meshes);
  return meshes;
}

}  // namespace shatter
