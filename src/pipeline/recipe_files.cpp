#include "pipeline/recipe_files.h"

#include "pipeline/break_up_files.h"
#include "pipeline/load_model.h"
#include "pipeline/simulate.h"
#include "recipe/recipe_keys.h"

namespace shatter {

void load_recipe_files(Recipe& recipe, InputFiles& files, Warnings& warnings) {
  for (Zone* zone : zones_in(keys_of(recipe))) {
    if (zone->mesh.path.empty()) continue;
    zone->mesh.content = load_closed_surface(files, zone->mesh.path, warnings);
  }
  for (FractureLevel& level : recipe.fracture) load_level_files(level, files, warnings);
  load_material_files(recipe.material, files);
  load_simulation_files(recipe, files, warnings);
}

}  // namespace shatter
