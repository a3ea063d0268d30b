#include "recipe/model_markers.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "recipe/recipe_keys.h"

namespace shatter {
namespace {

/// The regions and colliders whose `mesh` is no file, and so may be a marker.
std::vector<Zone*> zones_with_no_file(Recipe& recipe, InputFiles& files) {
  std::vector<Zone*> zones = zones_in(keys_of(recipe));
  for (ColliderOptions& collider : recipe.simulation.colliders) zones.push_back(&collider.zone);
  std::erase_if(zones, [&](const Zone* zone) {
    const std::string& path = zone->mesh.path;
    return path.empty() || has_mesh_extension(path) || files.read_if_usable(path);
  });
  return zones;
}

MeshFile read_with_helpers(InputFiles& files, const Recipe& recipe) {
  ModelOptions everything = recipe.model;
  everything.objects.clear();
  everything.helpers = true;
  Warnings given_later;
  return read_mesh(files, recipe.input, everything, given_later);
}

/// An object that the recipe also asks for by its very name stays in the model.
bool is_asked_for(const Recipe& recipe, const std::string& name) {
  const auto names_it = [&](const auto& options) {
    return std::ranges::count(options.objects, name) > 0;
  };
  return names_it(recipe.model) || std::ranges::any_of(recipe.parts, names_it);
}

}  // namespace

Recipe with_model_markers(InputFiles& files,
                          const std::function<Recipe(const MarkerLookup&)>& make) {
  // Only the recipe can say which model to read, and how, so the first pass has stand-ins.
  std::vector<std::string> names;
  Recipe recipe = make([&](const std::string& name) {
    names.push_back(name);
    return Marker{{}, box_surface({{-1, -1, -1}, {1, 1, 1}}), 1};
  });
  if (recipe.input.empty()) return names.empty() ? recipe : make({});
  if (names.empty() && zones_with_no_file(recipe, files).empty()) return recipe;

  const MeshFile file = read_with_helpers(files, recipe);
  const std::string model = base_name(recipe.input);
  recipe = make([&](const std::string& name) {
    std::optional<Marker> marker = find_marker(file, name);
    if (marker) return std::move(*marker);
    fail(ErrorKind::request, "{} has no empty or object named {}; {}", model, excerpt(name),
         marker_choices(file));
  });
  for (Zone* zone : zones_with_no_file(recipe, files)) {
    const std::string name = base_name(zone->mesh.path);
    std::optional<Marker> marker = find_marker(file, name);
    if (!marker) {
      fail(ErrorKind::input, "{} is not a usable file, and {} has no empty or object named {}; {}",
           zone->mesh.path, model, excerpt(name), marker_choices(file));
    }
    zone->mesh.content = std::move(marker->surface);
    names.push_back(name);
  }
  for (const std::string& name : names) {
    if (!is_asked_for(recipe, name) && std::ranges::count(recipe.model.markers, name) == 0) {
      recipe.model.markers.push_back(name);
    }
  }
  return recipe;
}

}  // namespace shatter
