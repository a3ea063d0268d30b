#pragma once

#include <map>

#include "read/fbx/records.h"

namespace shatter {

/// One of the things that an FBX file connects, such as a "Model" or a "Material".
struct FbxObject {
  const FbxRecord* record = nullptr;
  std::int64_t id = 0;  ///< 0 is the root of the scene.
  std::string name;

  [[nodiscard]] std::string_view kind() const { return record->name; }

  /// Such as "Mesh" or "LodGroup" for a model.
  [[nodiscard]] std::string_view subkind() const { return record->text(2); }
};

struct FbxLink {
  const FbxObject* object = nullptr;
  std::string_view property;  ///< Of the owner, which the object drives; often empty.
};

/// The objects of an FBX file. assimp reads its meshes, but loses or misreads much of the rest.
class FbxDocument {
 public:
  /// As parse_fbx_records().
  FbxDocument(std::string_view bytes, std::string_view path);
  FbxDocument(const FbxDocument&) = delete;
  FbxDocument& operator=(const FbxDocument&) = delete;

  [[nodiscard]] const FbxRecord& root() const { return root_; }
  [[nodiscard]] const std::vector<FbxObject>& objects() const { return objects_; }
  [[nodiscard]] const FileLine& where() const { return where_; }

  /// The objects of a kind that are connected to `owner`, in the file's order.
  [[nodiscard]] std::vector<FbxLink> links_to(std::int64_t owner, std::string_view kind) const;

  /// The object's own property, or else its kind's default, or else null. Its values start at
  /// `first_value`.
  [[nodiscard]] const FbxRecord* property(const FbxObject& object, std::string_view name) const;
  static constexpr std::size_t first_value = 4;

  /// Value `k` of a property.
  [[nodiscard]] double number(const FbxObject& object, std::string_view name, double usual,
                              std::size_t k = 0) const;

  /// Blender gives some properties meanings of its own.
  [[nodiscard]] bool is_from_blender() const;

 private:
  FileLine where_;
  FbxRecord root_;
  std::vector<FbxObject> objects_;
  std::map<std::int64_t, std::vector<FbxLink>> links_;
  std::map<std::string_view, const FbxRecord*> defaults_;  ///< By the kind of object.
};

}  // namespace shatter
