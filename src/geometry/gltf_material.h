#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "geometry/material.h"

namespace shatter {

/// One of the files that can stand for a texture.
struct GltfImage {
  std::string extension;  ///< What offers it, such as "EXT_texture_webp"; empty for the plain one.
  std::string name;
  SharedBytes bytes;  ///< Empty if it could not be found.
};

struct GltfTexture {
  Value json = Value::table();  ///< With no sampler, and nothing that names an image.
  Value sampler;                ///< Null for the default.
  std::vector<GltfImage> images;
};

/// A material as its glTF file spells it, so that a GLB can have all of it, even what we do not
/// understand.
struct GltfMaterial {
  /// In each reference to a texture, "index" counts in `textures`, and "texCoord" is a UV set of
  /// the Mesh. No transform has a "texCoord" of its own.
  Value json = Value::table();
  std::vector<GltfTexture> textures;

  /// What its extensions keep at the top of the file, by their names.
  Value shared = Value::table();

  /// The extensions without which its file may not be shown.
  std::vector<std::string> required;
};

/// Calls `visit(key, reference)` for each reference to a texture in a material's JSON, and removes
/// those for which it returns false. In an unknown extension they are told by their shape.
void visit_texture_references(Value& json,
                              const std::function<bool(std::string_view, Value&)>& visit);

/// Whether a material is shaded by its mesh's tangents.
[[nodiscard]] bool uses_tangents(const Material& material);

/// Whether a material has lengths of its own, which must follow the size of its mesh.
[[nodiscard]] bool has_lengths(const Material& material);

/// Multiplies a glass's thickness by `mesh_scale`, and the depth that light reaches by
/// `world_scale`.
void scale_lengths(Material& material, double mesh_scale, double world_scale);

}  // namespace shatter
