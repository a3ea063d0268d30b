#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/warnings.h"
#include "geometry/gltf_material.h"

namespace shatter {

/// The materials of a GLB in the making, with their textures, samplers and images. They are kept as
/// JSON because tinygltf would drop an extension's empty tables and lists.
class GltfMaterialList {
 public:
  /// `add_view` stores an image's bytes, and returns the index of their buffer view.
  GltfMaterialList(std::function<int(std::string)> add_view, Warnings& warnings)
      : add_view_(std::move(add_view)), warnings_(warnings) {}

  /// Returns its index. `uv_slots` gives the TEXCOORD number of each of the mesh's UV sets.
  int add(const Material& material, bool double_sided, const std::vector<int>& uv_slots);

  /// Members for the top of the file.
  [[nodiscard]] const Value& json() const { return json_; }
  [[nodiscard]] const std::set<std::string>& extensions_used() const { return used_; }
  [[nodiscard]] const std::set<std::string>& extensions_required() const { return required_; }

 private:
  [[nodiscard]] int image(const GltfImage& image);
  [[nodiscard]] int texture(const GltfTexture& texture);
  [[nodiscard]] int find_or_add(std::string_view list, Value item);

  std::function<int(std::string)> add_view_;
  Warnings& warnings_;
  Value json_ = Value::table();
  std::map<std::pair<bool, std::string_view>, int> images_;  ///< By being plain, and by bytes.
  std::set<std::string> used_, required_;
};

}  // namespace shatter
