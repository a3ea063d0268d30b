#include "jobs/analysis/stress_analysis.h"

#include <algorithm>

#include "base/fail.h"
#include "base/stage_timer.h"
#include "jobs/analysis/stress_files.h"
#include "jobs/load/load_model.h"
#include "jobs/load/load_settings.h"
#include "pipeline/break_up.h"

namespace shatter {
namespace {

Value stress_report(const StressField& field, const Substance& substance) {
  const Tetrahedra& mesh = field.body.tetrahedra;
  const Index peak = field.peak_element();
  const WeakSpot& spot = field.weak_spot;
  Value crack;
  if (spot.element != no_index) {
    crack = Value::table(
        {{"stress", spot.stress}, {"at", mesh.centroid(spot.element)}, {"normal", spot.direction}});
  }
  return Value::table({{"element_count", mesh.elements.size()},
                       {"node_count", mesh.nodes.size()},
                       {"element_size", field.body.element_size},
                       {"max_displacement", field.max_displacement()},
                       {"peak_stress", field.principals[peak].stress},
                       {"peak_at", mesh.centroid(peak)},
                       {"crack", crack},
                       {"strength", substance.strength},
                       {"breaks", spot.stress > substance.strength}});
}

}  // namespace

StressAnalysis analyse_stress(const Job& job) {
  const Recipe& recipe = job.recipe;
  const auto level = std::ranges::find_if(recipe.fracture, [](const FractureLevel& candidate) {
    return candidate.pattern.pattern == Pattern::stress;
  });
  if (level == recipe.fracture.end() || recipe.input.empty()) {
    fail(ErrorKind::request,
         "shatter stress needs a recipe with an input, and a [[fracture]] table that has pattern = "
         "\"stress\" and loads such as [{{ box = [min, max], force = [0, -1000, 0] }}]");
  }
  check_output_folder(job.folder);

  job.announce("read");
  const Model model =
      load_model(job.inputs, recipe.input, recipe.model, recipe.repair, job.warnings);
  const StageSettings settings = load_settings(recipe, job.inputs, job.warnings);
  const CutContext& context = settings.context;
  const auto number = static_cast<std::size_t>(level - recipe.fracture.begin());

  job.announce("solve");
  double solve_seconds = 0, draw_seconds = 0;
  StressField field;
  {
    const StageTimer timer(solve_seconds);
    const StressSubject subject{.surface = &model.solid.mesh.surface,
                                .substance = context.part.substance,
                                .gravity = context.gravity,
                                .lattice = context.lattice};
    const Random random = random_for_cut(context, number, 0);
    field = stress_field(subject, settings.levels[number].stress, random, job.warnings);
  }

  job.announce("draw");
  StressAnalysis analysis{.report = stress_report(field, context.part.substance)};
  {
    const StageTimer timer(draw_seconds);
    analysis.files = stress_files(field, recipe.name);
  }
  analysis.report["seconds"] = Value::table({{"read", model.read_seconds},
                                             {"repair", model.repair_seconds},
                                             {"solve", solve_seconds},
                                             {"write", draw_seconds}});
  return analysis;
}

}  // namespace shatter
