#include "interiors/surface_color.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/search/surface_index.h"
#include "geometry/srgb.h"
#include "image/decode.h"

namespace shatter {
namespace {

Vec3 rgb_of(const Color& color) { return {color.r, color.g, color.b}; }

int wrapped_pixel(double coordinate, int side, Wrap wrap) {
  double within = coordinate - std::floor(coordinate);
  if (wrap == Wrap::clamp) within = std::clamp(coordinate, 0.0, 1.0);
  if (wrap == Wrap::mirror && std::fmod(std::floor(coordinate), 2) != 0) within = 1 - within;
  return std::min(side - 1, static_cast<int>(within * side));
}

/// The colours of the original surface of one part.
class SurfaceColors {
 public:
  SurfaceColors(const Fracture& fracture, Index part)
      : mesh_(fracture.solid->mesh), images_(mesh_.materials.size()) {
    std::vector<bool> used(mesh_.surface.triangles.size());
    for (const Shard& shard : fracture.shards) {
      if (shard.part != part) continue;
      for (const Origin origin : shard.piece.origins) {
        if (!origin.is_cut()) used[origin.source()] = true;
      }
    }
    surface_.positions = mesh_.surface.positions;
    std::vector<bool> decoded(images_.size());
    for (Index t = 0; t < used.size(); ++t) {
      const Index material = mesh_.material(t);
      if (!used[t] || mesh_.materials[material].is_interior) continue;
      surface_.triangles.push_back(mesh_.surface.triangles[t]);
      sources_.push_back(t);
      if (!decoded[material] && !mesh_.uvs.empty()) decode(material);
      decoded[material] = true;
    }
    index_.emplace(surface_);
  }

  [[nodiscard]] std::optional<Vec3> nearest_to(const Vec3& point) const {
    const auto found = index_->nearest(point);
    if (!found) return std::nullopt;
    const Index triangle = sources_[found->triangle];
    const std::array weights{1 - found->b1 - found->b2, found->b1, found->b2};
    Vec3 painted;
    Vec2 uv;
    for (Index k = 0; k < 3; ++k) {
      painted +=
          rgb_of(mesh_.colors.empty() ? Color{} : mesh_.colors[3 * triangle + k]) * weights[k];
      if (!mesh_.uvs.empty()) uv = uv + to_double(mesh_.uvs[3 * triangle + k]) * weights[k];
    }
    const Index material = mesh_.material(triangle);
    return times_each(times_each(painted, texel(material, uv)),
                      rgb_of(mesh_.materials[material].color));
  }

 private:
  // An image that cannot be decoded still goes to the output, and here counts as white.
  void decode(Index material) {
    const TextureImage& map = mesh_.materials[material].color_map;
    if (map.bytes.empty()) return;
    images_[material] = decode_image(map.bytes).value_or(Image{});
  }

  [[nodiscard]] Vec3 texel(Index material, Vec2 uv) const {
    const Image& image = images_[material];
    if (image.rgba.empty()) return {1, 1, 1};
    const TextureImage& map = mesh_.materials[material].color_map;
    uv = map.transform(uv);
    const std::uint8_t* pixel =
        image.pixel(wrapped_pixel(uv.x, image.width, map.sampler.wrap_u),
                    image.height - 1 - wrapped_pixel(uv.y, image.height, map.sampler.wrap_v));
    return {srgb_to_linear(pixel[0] / 255.0), srgb_to_linear(pixel[1] / 255.0),
            srgb_to_linear(pixel[2] / 255.0)};
  }

  const Mesh& mesh_;
  std::vector<Image> images_;  ///< Per material.
  Surface surface_;
  std::vector<Index> sources_;  ///< Per triangle of `surface_`.
  std::optional<SurfaceIndex> index_;
};

}  // namespace

void take_surface_colors(const Fracture& fracture, ShardMeshes& meshes) {
  for (Index part = 0; part < fracture.parts.size(); ++part) {
    const float amount = fracture.parts[part].surface_color;
    if (amount == 0 || std::ranges::count(fracture.shards, part, &Shard::part) == 0) continue;
    const SurfaceColors colors(fracture, part);
    const Vec3 own = rgb_of(fracture.parts[part].interior.color);
    parallel_for(meshes.shards.size(), [&](std::size_t i) {
      if (fracture.shards[i].part != part) return;
      ShardMesh& mesh = meshes.shards[i];
      for (ShardVertex& vertex : mesh.vertices) {
        if (!vertex.interior) continue;
        const Vec3 nearest =
            colors.nearest_to(to_double(mesh.positions[vertex.position])).value_or(own);
        const Vec3f color = to_float(lerp(own, nearest, amount));
        vertex.color = {color.x, color.y, color.z, 1};
      }
    });
    Color& factor = meshes.materials[meshes.interior_of[part]].color;
    factor = {1, 1, 1, factor.a};
    meshes.has_colors = true;
  }
}

}  // namespace shatter
