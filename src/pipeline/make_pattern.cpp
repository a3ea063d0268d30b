#include "pipeline/make_pattern.h"

#include "base/fail.h"
#include "cut/partition.h"
#include "emit/pattern_obj.h"
#include "pattern/flat_cells.h"
#include "pattern/layout.h"
#include "pipeline/break_up.h"
#include "pipeline/load_model.h"
#include "pipeline/recipe_files.h"

namespace shatter {
namespace {

// A box whose sides are facets, so that each is written as one polygon.
Piece walled_box(const Box& box, WallMaker walls) {
  Piece piece{box_surface(box)};
  std::vector<Wall> sides;
  for (int side = 0; side < 6; ++side) sides.push_back(walls.make({}));
  for (std::size_t t = 0; t < piece.surface.triangles.size(); ++t) {
    const Vec3 facing = piece.surface.area_vector(t);
    const std::size_t axis = max_axis(abs_each(facing));
    piece.origins.push_back(Origin::from_facet(sides[2 * axis + (facing[axis] > 0 ? 1 : 0)].facet));
  }
  return piece;
}

void warn_of_what_is_lost(const Recipe& recipe, Warnings& warnings) {
  const PatternOptions& options = recipe.fracture.front().pattern;
  if (recipe.fracture.size() > 1) {
    warnings.emplace_back("the pattern holds only the first [[fracture]] table");
  }
  if (options.noise) {
    warnings.emplace_back("the cells are written flat; add the noise to the table that uses them");
  }
}

}  // namespace

PatternMesh make_pattern(Job& job) {
  Recipe& recipe = job.recipe;
  if (recipe.fracture.empty()) {
    fail(ErrorKind::request,
         "the recipe has no [[fracture]] table; add one, or choose a pattern with --pattern");
  }
  if (takes_ready_made(recipe.fracture)) {
    fail(ErrorKind::request,
         "islands has no cells but the model's own pieces; shatter fracture writes those");
  }
  FractureLevel& level = recipe.fracture.front();
  Box box{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
  Solid solid{{box_surface(box)}};
  if (!recipe.input.empty()) {
    solid = load_model(job.inputs, recipe.input, recipe.model, recipe.repair, job.warnings).solid;
    box = space_around(bounds_of(solid.mesh.surface.positions));
  } else if (level.pattern.pattern == Pattern::impact && !level.pattern.at) {
    level.pattern.at = Vec3{};
  }
  load_recipe_files(recipe, job.inputs, job.warnings);
  warn_of_what_is_lost(recipe, job.warnings);

  level.pattern.noise.reset();
  const Regions regions = level_regions(level, std::move(solid), cut_context(recipe), job.warnings);
  const Piece whole = walled_box(box, WallMaker(regions));
  std::vector<Piece> pieces = partition(whole, regions.items, 0);
  std::vector<Piece> cells;
  bool all_convex = true;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    // The rest of a partial fracture is left out: a template keeps whole what it does not cover.
    const Region& region = regions.items[i];
    if (pieces[i].origins.empty() || (level.pattern.within && region.group == rest_group)) continue;
    all_convex = all_convex && region.cutter.origins.empty();
    cells.push_back(std::move(pieces[i]));
  }
  if (cells.empty()) cells.push_back(whole);
  if (!all_convex) {
    job.warnings.emplace_back(
        "these cells need not be convex, so pattern = \"template\" may refuse them; pattern = "
        "\"cutter\" takes any closed mesh");
  }
  const std::string name =
      recipe.name.empty() ? std::string(name_of(level.pattern.pattern)) : recipe.name;
  return {{"pattern", name + ".pattern.obj", pattern_obj(cells)}, cells.size()};
}

}  // namespace shatter
