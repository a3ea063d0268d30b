#pragma once

#include <optional>
#include <string>

#include "scene/part.h"

namespace shatter {

class Keys;

enum class MaterialPreset { concrete, stone, brick, glass, wood, ceramic };

/// What the model is made of, and how it looks inside.
struct MaterialOptions {
  std::optional<MaterialPreset> base;
  Part part;
  std::string interior_texture;  ///< A file for the colour map of its interior.

  /// Whether cracks would show through before they open, and so are hidden unless told otherwise.
  [[nodiscard]] bool hides_cracks() const { return base == MaterialPreset::glass; }
};

[[nodiscard]] MaterialOptions material_preset(MaterialPreset preset);

/// The keys of `material`, a table whose shorthand is `base`.
void material_keys(Keys& keys, MaterialOptions& material);

}  // namespace shatter
