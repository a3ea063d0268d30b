#include "jobs/make_pattern.h"

#include "base/fail.h"
#include "cut/boolean/intersect.h"
#include "cut/plane/clip.h"
#include "emit/obj/pattern_obj.h"
#include "jobs/load/load_model.h"
#include "jobs/load/load_settings.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/layout.h"
#include "pipeline/break_up.h"

namespace shatter {
namespace {

// A region's part of a box. Cutting the box's sides from a larger one leaves each a single face.
Piece cell_in(const Box& box, const Region& region, WallMaker maker) {
  if (!region.cutter.origins.empty()) return intersect(as_piece(box_surface(box)), region.cutter);
  std::vector<Wall> walls = region.walls;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    walls.push_back(maker.make({unit_axis(axis), box.max[axis]}));
    walls.push_back(maker.make({-unit_axis(axis), -box.min[axis]}));
  }
  return clip(as_piece(box_surface(box.padded(box.size() / 100))), walls);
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

PatternMesh make_pattern(const Job& job) {
  const Recipe& recipe = job.recipe;
  if (recipe.fracture.empty()) {
    fail(ErrorKind::request,
         "the recipe has no [[fracture]] table; add one, or choose a pattern with --pattern");
  }
  if (takes_ready_made(recipe.fracture)) {
    fail(ErrorKind::request,
         "islands has no cells but the model's own pieces; shatter fracture writes those");
  }
  Box box{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
  Solid solid{{box_surface(box)}};
  if (!recipe.input.empty()) {
    solid = load_model(job.inputs, recipe.input, recipe.model, recipe.repair, job.warnings).solid;
    box = space_around(bounds_of(solid.mesh.surface.positions));
  }
  StageSettings settings = load_settings(recipe, job.inputs, job.warnings);
  FractureLevel& level = settings.levels.front();
  if (recipe.input.empty() && level.pattern.pattern == Pattern::impact && !level.pattern.at) {
    level.pattern.at = Vec3{};
  }
  warn_of_what_is_lost(recipe, job.warnings);

  level.pattern.noise.reset();
  const Regions regions = level_regions(level, std::move(solid), settings.context, job.warnings);
  const WallMaker maker(regions);
  std::vector<Piece> cells;
  bool all_convex = true;
  for (const Region& region : regions.items) {
    // The rest of a partial fracture is left out: a template keeps whole what it does not cover.
    if (level.pattern.within && region.group == rest_group) continue;
    all_convex = all_convex && region.cutter.origins.empty();
    cells.push_back(cell_in(box, region, maker));
  }
  std::erase_if(cells, [](const Piece& cell) { return cell.origins.empty(); });
  if (cells.empty()) cells.push_back(cell_in(box, {}, maker));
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
