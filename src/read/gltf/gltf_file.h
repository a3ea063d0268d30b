#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <optional>

#include "base/text.h"
#include "read/gltf/gltf_json.h"
#include "read/mesh/mesh_formats.h"

namespace shatter {

/// A glTF 2.0 file with its buffers loaded. Whatever is wrong with it throws an input error.
class GltfFile {
 public:
  /// `source` must outlive it, and if it is text must have been through decode_text().
  explicit GltfFile(const MeshSource& source);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  /// Its accessors, views, meshes, nodes, scenes, skins and animations. No index is checked: go
  /// through item().
  [[nodiscard]] const tinygltf::Model& model() const { return model_; }

  /// All of it. tinygltf drops empty tables and lists, so extensions and materials are read here.
  [[nodiscard]] const Value& json() const { return json_; }

  /// The bytes of a buffer view, with meshopt's compression undone.
  [[nodiscard]] std::string_view view(std::size_t index) const {
    return item(views_, index, "buffer view");
  }

  /// A bound on what the file can honestly describe: the size of all its buffers and views.
  [[nodiscard]] std::size_t data_size() const { return data_size_; }

  [[nodiscard]] const MeshSource& source() const { return source_; }
  [[nodiscard]] FileLine where() const { return {source_.path}; }

  template <typename Item>
  [[nodiscard]] const Item& item(const std::vector<Item>& list, std::size_t index,
                                 std::string_view kind) const {
    if (index >= list.size()) where().fail("it refers to a missing {}; export it again", kind);
    return list[index];
  }

 private:
  void load_views(std::string_view binary_chunk);
  void load_model();

  const MeshSource& source_;
  Value json_;
  tinygltf::Model model_;
  std::deque<std::string> storage_;
  std::vector<std::string_view> views_;
  std::size_t data_size_ = 0;
};

/// Whether this text is of glTF 1.0, which keeps its objects in tables where 2.0 has lists.
[[nodiscard]] bool is_gltf_1(std::string_view text);

/// The bytes of a "data:" URI; nothing for any other, or one that is damaged.
[[nodiscard]] std::optional<std::string> data_in_uri(std::string_view uri);

/// The file name that a URI stands for: "my wall.png" for "my%20wall.png".
[[nodiscard]] std::string percent_decoded(std::string_view uri);

}  // namespace shatter
