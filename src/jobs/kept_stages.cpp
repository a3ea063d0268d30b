#include "jobs/kept_stages.h"

#include "recipe/load_recipe.h"
#include "recipe/recipe_keys.h"

namespace shatter {

// Each step takes out what is known to have no bearing, so a key that is new to this file makes a
// stage run again, and never leaves it stale.
Value settings_for(KeptKind stage, const Recipe& recipe) {
  Value settings = resolved(recipe);
  const auto leave_out = [&](std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) settings.erase(key);
  };
  leave_out({"name", "output", "budget", "convert", "sample"});
  settings["markers"] = recipe.model.markers;
  settings["hides_cracks"] = recipe.material.part.hides_cracks;

  // A resolved recipe has only the base names of files.
  settings["paths"] = paths_in(keys_of(const_cast<Recipe&>(recipe)));
  if (stage == KeptKind::motion) {
    settings["emit"] = recipe.outputs.emit;  // Some outputs need impacts to be recorded.
    return settings;
  }

  // What stays of the motion is what load_settings() gives a CutContext.
  leave_out(
      {"simulation", "force", "collider", "anchor", "hold", "bonds", "shrink", "stage", "rebuild"});
  settings["is_bonded"] = recipe.simulation.bonds.enabled;
  settings["gravity"] = recipe.simulation.gravity;
  if (stage == KeptKind::fracture) return settings;

  leave_out(
      {"seed", "gravity", "is_bonded", "projectile", "material", "chips", "joint", "dynamic"});
  if (recipe.fracture.empty() || recipe.fracture.front().pattern.pattern != Pattern::islands) {
    leave_out({"fracture"});
  }
  if (settings.find("part") != nullptr) {
    for (Value& part : settings["part"].items()) {
      for (const std::string_view key : {"material", "fracture", "hide_cracks"}) part.erase(key);
    }
  }
  return settings;
}

}  // namespace shatter
