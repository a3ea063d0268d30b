#include "jobs/analysis/sample_table.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "geometry/srgb.h"
#include "image/decode.h"

namespace shatter {
namespace {

/// The colour of a mesh's surface, with its colour maps decoded once.
class SurfaceColors {
 public:
  SurfaceColors(const Mesh& mesh, Warnings& warnings) : mesh_(mesh), maps_(mesh.materials.size()) {
    for (std::size_t byte = 0; byte < linear_.size(); ++byte) {
      linear_[byte] = static_cast<float>(srgb_to_linear(static_cast<double>(byte) / 255));
    }
    for (std::size_t m = 0; m < maps_.size() && !mesh.uvs.empty(); ++m) {
      const TextureImage& map = mesh.materials[m].color_map;
      if (map.bytes.empty()) continue;
      maps_[m] = decode_image(map.bytes);
      if (!maps_[m]) {
        warnings.push_back(fmt::format("the colours leave out the texture {}, which is unreadable",
                                       excerpt(base_name(map.name))));
      }
    }
  }

  [[nodiscard]] Color at(const SurfaceSample& sample, Vec2 uv) const {
    const Index material = mesh_.material(sample.triangle);
    const Color color = tinted(mesh_.materials[material].color, vertex_color_at(mesh_, sample));
    const std::optional<Image>& map = maps_[material];
    if (!map) return color;
    const std::uint8_t* texel = &map->rgba[4 * texel_under(uv, map->width, map->height)];
    return tinted(color, {linear_[texel[0]], linear_[texel[1]], linear_[texel[2]],
                          static_cast<float>(texel[3]) / 255});
  }

 private:
  static Color tinted(const Color& a, const Color& b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
  }

  const Mesh& mesh_;
  std::vector<std::optional<Image>> maps_;
  std::array<float, 256> linear_{};
};

std::vector<PointColumn> sample_columns(bool skinned) {
  std::vector<PointColumn> columns{{"x"},  {"y"},  {"z"},  {"triangle", true},
                                   {"nx"}, {"ny"}, {"nz"}, {"distance"},
                                   {"b1"}, {"b2"}, {"u"},  {"v"},
                                   {"r"},  {"g"},  {"b"},  {"a"}};
  if (skinned) {
    for (const char* name : {"joint0", "joint1", "joint2", "joint3"})
      columns.push_back({name, true});
    for (const char* name : {"weight0", "weight1", "weight2", "weight3"}) columns.push_back({name});
  }
  return columns;
}

/// Samples jump about the mesh, so most of the time would go in waiting for memory.
void prefetch_after(const Mesh& mesh, const std::vector<SurfaceSample>& points, std::size_t i) {
  constexpr std::size_t lead = 8;
  if (i + 2 * lead >= points.size()) return;
  __builtin_prefetch(&mesh.surface.triangles[points[i + 2 * lead].triangle]);
  const std::size_t triangle = points[i + lead].triangle;
  for (const Index corner : mesh.surface.triangles[triangle]) {
    __builtin_prefetch(&mesh.surface.positions[corner]);
  }
  if (!mesh.normals.empty()) __builtin_prefetch(&mesh.normals[3 * triangle]);
  if (!mesh.uvs.empty()) __builtin_prefetch(&mesh.uvs[3 * triangle]);
}

}  // namespace

PointTable sample_table(const Mesh& mesh, const MeshSamples& samples, Warnings& warnings) {
  const SurfaceColors colors(mesh, warnings);
  PointTable table(sample_columns(!mesh.skin.empty()), samples.points.size());
  parallel_blocks(table.rows(), 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      prefetch_after(mesh, samples.points, i);
      const SurfaceSample& sample = samples.points[i];
      const Vec2 uv = uv_at(mesh, sample);
      const Color color = colors.at(sample, uv);
      PointTable::RowWriter row = table.write_row(i);
      row.add(to_float(position_of(mesh.surface, sample)));
      row.add(sample.triangle);
      row.add(to_float(normal_at(mesh, sample)));
      row.add(samples.distances.empty() ? 0.0F : samples.distances[i]);
      for (const float value : {sample.b1, sample.b2, to_float(uv).x, to_float(uv).y, color.r,
                                color.g, color.b, color.a}) {
        row.add(value);
      }
      if (mesh.skin.empty()) continue;
      const SkinWeights skin = skin_at(mesh, sample);
      for (const std::uint32_t joint : skin.joints) row.add(joint);
      for (const float weight : skin.weights) row.add(weight);
    }
  });
  return table;
}

}  // namespace shatter
