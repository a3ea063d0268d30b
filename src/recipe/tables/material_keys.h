#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/value.h"
#include "interiors/detail_maps.h"
#include "scene/part.h"

namespace shatter {

class Keys;

enum class MaterialPreset {
  concrete,
  stone,
  brick,
  glass,
  wood,
  ceramic,
  steel,
  laminated_glass,
  plaster
};

/// As a recipe spells it.
[[nodiscard]] std::string_view name_of(MaterialPreset preset);

/// What the model is made of, and how it looks inside.
struct MaterialOptions {
  std::optional<MaterialPreset> base;
  Part part;
  std::string interior_texture;          ///< A file for the colour map of its interior.
  std::optional<InteriorDetail> detail;  ///< `interior.detail`, where that is a word...
  std::optional<bool> has_usual_detail;  ///< ...and where it is true or false.

  [[nodiscard]] InteriorDetail chosen_detail() const;

  /// Whether cracks would show through before they open, and so are hidden unless told otherwise.
  [[nodiscard]] bool hides_cracks() const {
    return base == MaterialPreset::glass || base == MaterialPreset::laminated_glass;
  }
};

[[nodiscard]] MaterialOptions material_preset(MaterialPreset preset);

/// Its keys and their values.
[[nodiscard]] Value material_values(MaterialOptions material);

/// The keys of `material`, a table whose shorthand is `base`.
void material_keys(Keys& keys, MaterialOptions& material);

}  // namespace shatter
