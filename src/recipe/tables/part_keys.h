#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/options.h"
#include "pipeline/part_settings.h"
#include "recipe/tables/material_keys.h"

namespace shatter {

/// A `fracture` key, which means something when it is empty.
struct OwnLevels {
  bool given = false;
  std::vector<FractureLevel> items;
};

struct CoatOptions {
  std::string name;
  MaterialOptions material = material_preset(MaterialPreset::plaster);
  double depth = 0;
  std::optional<Vec3> side;
  OwnLevels fracture;
};

struct PartDynamic {
  DynamicLimits limits{.enabled = true};
  FractureLevel struck{.pattern = {.pattern = Pattern::impact}};
};

/// One `[[part]]` table. What is unset is as at the top of the recipe.
struct PartOptions {
  std::string name;
  std::vector<std::string> objects, materials;
  std::optional<MaterialOptions> material;
  OwnLevels fracture;
  bool fixed = false;
  std::optional<bool> hide_cracks;
  std::optional<double> contact_distance;
  std::optional<CoatOptions> coat;

  std::optional<bool> cuts_in_motion;  ///< `dynamic`, where that is true or false...
  std::optional<PartDynamic> dynamic;  ///< ...and where it is a table.

  /// Whether blows cut it, in a recipe with or without a `[dynamic]` table.
  [[nodiscard]] bool is_dynamic(bool by_default) const {
    if (fixed) return false;
    return dynamic ? dynamic->limits.enabled : cuts_in_motion.value_or(by_default);
  }
};

void part_keys(Keys& keys, PartOptions& part);
void joint_keys(Keys& keys, JointOptions& joint);

}  // namespace shatter
