#pragma once

#include <tiny_gltf.h>

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "emit/gltf/gltf.h"
#include "emit/gltf/gltf_materials.h"

namespace shatter {

/// What an accessor's data is for. Each use has buffer views of its own.
enum class GltfUse { vertices, indices, other };

/// A glTF file in the making. Only the emit/gltf*.cpp files include this.
class GltfDocument {
 public:
  GltfDocument(const GltfSource& source, Warnings& warnings);

  [[nodiscard]] tinygltf::Model& model() { return model_; }

  /// Each returns the index of what it added. `type` is one of tinygltf's, such as
  /// TINYGLTF_TYPE_VEC3, and `component` such as TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT.
  template <typename Item>
  int add_accessor(const std::vector<Item>& items, GltfUse use, int type,
                   int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    return add_bytes({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)},
                     sizeof(Item), use, type, component);
  }
  int add_node(tinygltf::Node node, bool in_scene);

  /// The document's index for one of the source's materials, which is added on its first use.
  /// `uv_slots` gives the TEXCOORD number of each UV set.
  int material(Index source_material, const std::vector<int>& uv_slots = {});

  /// The file. Leaves the document empty.
  [[nodiscard]] std::string to_glb();

 private:
  int add_bytes(std::string_view bytes, std::size_t stride, GltfUse use, int type, int component);
  int add_view(std::string bytes);

  const GltfSource& source_;
  tinygltf::Model model_;
  std::vector<std::string> view_bytes_;
  std::map<std::pair<GltfUse, std::size_t>, int> shared_views_;
  std::map<Index, int> materials_;
  GltfMaterialList material_list_;
};

/// Adds `item` to one of a model's lists, and returns its index.
template <typename Item>
int add_to(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

}  // namespace shatter
