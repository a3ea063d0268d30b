#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"
#include "base/stage_timer.h"
#include "clips/rebuild.h"
#include "encode/encode.h"
#include "encode/plan_blends.h"
#include "fracture/shard_meshes.h"
#include "fracture/whole_skin.h"
#include "jobs/budget/budgets.h"
#include "jobs/budget/estimate.h"
#include "jobs/kept_stages.h"
#include "jobs/playable.h"
#include "jobs/product.h"
#include "jobs/variant_files.h"
#include "pipeline/simulate_clips.h"
#include "recipe/variants.h"
#include "simplify/draw_order.h"

namespace shatter {
namespace {

/// With stages, `frames` counts the rebuild's too.
int frames_added(const SimulationOptions& options) {
  return options.stages.empty() ? rebuild_frames(options.rebuild, options.fps) : 0;
}

/// Refuses a clip that is too long for this many shards.
void check_clip_size(const Recipe& recipe, std::size_t shard_count) {
  const SimulationOptions& options = recipe.simulation;
  const int added = frames_added(options);
  const bool may_end_early = options.until_rest || !options.stages.empty() || recipe.budget.fit;
  check_motion_size(recipe.encode, shard_count, options.frames + added,
                    (may_end_early ? 1 : options.frames) + added);
}

/// Variants, and a loop with a stage after it, are separate runs that must share their shards.
void check_one_mesh_serves(const Recipe& recipe) {
  if (!recipe.cuts_in_motion()) return;
  const SimulationOptions& options = recipe.simulation;
  if (options.variants > 1) {
    fail(ErrorKind::request,
         "[dynamic] cuts where the motion leads, so its variants cannot share a mesh; bake each "
         "with its own --motion-seed");
  }
  for (std::size_t i = 0; i + 1 < options.stages.size(); ++i) {
    if (options.stages[i].loop == true)
      fail(ErrorKind::request, "with [dynamic], only the last [[stage]] can loop");
  }
}

Fractured fracture_for_bake(const Job& job, const OutputKinds& outputs) {
  const Recipe& recipe = job.recipe;
  check_one_mesh_serves(recipe);

  // The count that is asked for can be refused at once; the true one is known only after cutting.
  if (!recipe.fracture.empty() && recipe.parts.empty()) {
    const FractureLevel& level = recipe.fracture.front();
    const bool is_plain = level.min_volume == 0 && !level.pattern.shard_size &&
                          level.pattern.sites.path.empty() &&
                          level.pattern.pattern != Pattern::stress;
    if (is_plain) check_clip_size(recipe, level.pattern.shards.value_or(1));
  }
  Fractured fractured = fracture_model(job, outputs);
  Value figures = begin_manifest(job, *fractured.fracture);
  if (recipe.detail.lightens()) figures["triangle_count"] = 0;  // It is not known yet.
  check_budgets(recipe, figures);
  check_clip_size(recipe, fractured.fracture->shards.size());
  return fractured;
}

/// What a bake knows once the shards have stopped changing.
struct MovingShards {
  Motion motion;
  ShardMeshes meshes;
  Value drawn;  ///< From the recipe's ranges.
};

SimulatedBreak simulate_variant(const Job& job, Fractured& fractured, int variant, Value& drawn) {
  const StageTimer timer(fractured.seconds.simulate);
  MotionSettings settings = fractured.settings.motion;
  drawn = draw_variant(settings.options, job.recipe.seed, variant);
  const auto progress = [&](double fraction) { job.announce("simulate", fraction); };
  fractured.simulated = settings.options;
  const auto run = [&](Warnings& warnings) {
    return simulate_clips(fractured.fracture, std::move(settings), fractured.settings.context,
                          progress, warnings);
  };
  if (variant > 0) return run(job.warnings);
  return kept_or_made(job, KeptKind::motion, &KeptStages::motion, run);
}

MovingModel moving_model(const Recipe& recipe, const Fractured& fractured,
                         const ShardMeshes& meshes, const Motion& motion) {
  const double pace = recipe.simulation.time_scale;
  MovingModel model{*fractured.fracture, meshes, motion, recipe.simulation.gravity * (pace * pace)};
  model.simulated = &fractured.simulated;
  return model;
}

/// Bakes a variant after the first, adds its files to `files`, and returns its entry for the first
/// manifest. `job` is a copy, which takes the variant's name.
Value add_variant(Job& job, int variant, Fractured& fractured, const ShardMeshes& meshes,
                  OutputSet outputs, OutputFiles& files) {
  const std::string name = job.recipe.name = variant_name(job.recipe.name, variant);
  try {
    Value drawn;
    const Motion motion = simulate_variant(job, fractured, variant, drawn).motion;
    Value manifest = make_playable(job, moving_model(job.recipe, fractured, meshes, motion),
                                   outputs, fractured.seconds);
    manifest["variant"] = variant + 1;
    OutputFiles own = outputs.take_files();
    share_repeated_files(own, files);
    Value entry = variant_entry(manifest, name, own, std::move(drawn));
    Product product = finish_product(job, fractured, std::move(manifest), std::move(own),
                                     manifest_name(Producer::bake, name));
    add_variant_files(files, std::move(product.files), variant);
    return entry;
  } catch (const Error& error) {
    fail(error.kind(), "variant {}: {}", variant + 1, error.what());
  }
}

/// Also makes the OBJ, which need not wait for the simulation unless that cuts or bends.
MovingShards simulate_and_mesh(const Job& job, Fractured& fractured, OutputSet& outputs) {
  MovingShards result;
  SimulatedBreak simulated;
  Warnings mesh_warnings;
  const auto run_simulation = [&] {
    simulated = simulate_variant(job, fractured, 0, result.drawn);
  };
  const auto format_mesh = [&] {
    const StageTimer timer(fractured.seconds.write);
    result.meshes = shard_meshes(*fractured.fracture);
    order_for_vertex_cache(result.meshes);
    if (job.recipe.detail.lightens() || can_bend(*fractured.fracture)) return;
    outputs.make("obj",
                 {.name = job.recipe.name, .options = job.recipe.outputs, .meshes = &result.meshes},
                 mesh_warnings);
  };

  job.announce("simulate");
  if (job.recipe.cuts_in_motion()) {
    run_simulation();
    fractured.fracture = simulated.fracture;
    format_mesh();
  } else {
    parallel_invoke(run_simulation, format_mesh);
  }
  job.warnings.insert(job.warnings.end(), mesh_warnings.begin(), mesh_warnings.end());
  result.motion = std::move(simulated.motion);
  return result;
}

}  // namespace

Product make_bake(const Job& job) {
  const Recipe& recipe = job.recipe;
  const OutputKinds kinds = chosen_outputs(Producer::bake, recipe.outputs);
  Fractured fractured = fracture_for_bake(job, kinds);
  OutputSet outputs(kinds);
  const Warnings of_the_mesh = job.warnings;
  MovingShards moving = simulate_and_mesh(job, fractured, outputs);
  Value manifest = make_playable(job, moving_model(recipe, fractured, moving.meshes, moving.motion),
                                 outputs, fractured.seconds);
  OutputFiles files = outputs.take_files();
  moving.motion = {};
  if (recipe.simulation.variants || !moving.drawn.members().empty()) {
    Value first = variant_entry(manifest, recipe.name, files, std::move(moving.drawn));
    manifest["variants"].push_back(std::move(first));
    const OutputFiles shared = shared_files(kinds, files);
    for (int variant = 1; variant < recipe.simulation.variants; ++variant) {
      Warnings warnings = of_the_mesh;
      Job own{recipe, job.folder, job.inputs, warnings, job.progress};
      manifest["variants"].push_back(add_variant(own, variant, fractured, moving.meshes,
                                                 OutputSet(rows_of_a_variant(kinds), shared),
                                                 files));
      for (const std::string& warning : warnings) {
        if (std::ranges::count(job.warnings, warning) > 0) continue;
        job.warnings.push_back(fmt::format("variant {}: {}", variant + 1, warning));
      }
    }
  }
  return finish_product(job, fractured, std::move(manifest), std::move(files),
                        manifest_name(Producer::bake, recipe.name));
}

Product estimate_bake(const Job& job) {
  const Recipe& recipe = job.recipe;
  const Fractured fractured = fracture_for_bake(job, {});
  const SimulationOptions& options = recipe.simulation;
  std::size_t shard_count = fractured.fracture->shards.size();
  if (recipe.cuts_in_motion()) {
    shard_count =
        most_shards(*fractured.fracture, fractured.settings.motion, fractured.settings.context);
  }

  Value figures = begin_manifest(job, *fractured.fracture);
  if (const std::optional<Fracture> mended = with_whole_skin(*fractured.fracture)) {
    figures["triangle_count"] = triangle_count(*mended);
    if (!recipe.detail.lightens()) check_budgets(recipe, figures);
  }
  if (recipe.detail.triangles) {
    figures["triangle_count"] =
        std::min<std::int64_t>(figures.at("triangle_count").integer(), *recipe.detail.triangles);
  }
  const int frames = options.frames + frames_added(options);
  figures["frame_count"] = frames;
  figures["fps"] = options.fps;
  const ImageSize size = estimate_texture_size(recipe.encode, shard_count, frames);
  add_texture_size(figures, recipe.encode.encoding, size.width, size.height);
  const std::int64_t gpu_bytes = figures.at("gpu_bytes").integer();
  const BakeCost cost = estimate_cost(recipe, *fractured.fracture, shard_count, frames,
                                      static_cast<double>(gpu_bytes));
  figures["memory_bytes"] = static_cast<std::int64_t>(cost.bytes);
  figures["simulation_seconds"] = std::ceil(cost.seconds);

  // The estimate can be several times out, so half a minute is worth a word.
  if (cost.seconds > 30) {
    job.warnings.push_back(fmt::format(
        "the bake may take minutes: about {:.0f} s of simulation on one core, if the shards keep "
        "moving. Fewer or chunkier shards, or fewer frames, would shorten it",
        cost.seconds));
  }
  if (std::max(size.width, size.height) > recipe.encode.max_texture_size) {
    job.warnings.push_back(
        fmt::format("the texture may not fit in output.max_texture_size, which is {}",
                    recipe.encode.max_texture_size));
  }
  if (gpu_bytes > recipe.budget.max_gpu_bytes.value_or(gpu_bytes)) {
    job.warnings.emplace_back("the texture may go past budget.max_gpu_bytes");
  }
  return finish_product(job, fractured, std::move(figures), {}, "");
}

}  // namespace shatter
