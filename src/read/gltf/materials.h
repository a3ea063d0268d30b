#pragma once

#include <map>

#include "geometry/gltf_material.h"
#include "read/gltf/gltf_file.h"

namespace shatter {

/// A material of a glTF file, ready for a Mesh.
struct ReadMaterial {
  Material material;

  /// The file's UV sets that it uses, in the order of the Mesh's: the colour map's comes first.
  std::vector<std::size_t> uv_sets;
};

/// Reads materials on demand, and each image once.
class GltfMaterialReader {
 public:
  GltfMaterialReader(const GltfFile& file, Warnings& warnings) : file_(file), warnings_(warnings) {}

  /// `index` is -1 for the material of a primitive that names none.
  [[nodiscard]] ReadMaterial read(int index);

 private:
  [[nodiscard]] GltfImage image(std::size_t index);
  [[nodiscard]] GltfTexture texture(const Value& json);
  void keep_shared_data(GltfMaterial& material);

  const GltfFile& file_;
  Warnings& warnings_;
  std::map<std::size_t, GltfImage> images_;
};

/// Fills in what a Material itself says, from all that `gltf` does.
void summarize(const GltfMaterial& gltf, Material& material);

/// Gives a specular-glossiness material the nearest metallic-roughness one, for the many programs
/// that no longer read that extension. Does nothing if it has its own.
void add_metallic_fallback(GltfMaterial& material);

}  // namespace shatter
