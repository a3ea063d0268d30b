#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/stage_timer.h"
#include "emit/motion.h"
#include "encode/encode.h"
#include "fracture/shard_meshes.h"
#include "jobs/budgets.h"
#include "jobs/product.h"
#include "outputs/output_set.h"

namespace shatter {
namespace {

/// Refuses a clip that is too long for this many shards.
void check_clip_size(const Recipe& recipe, std::size_t shard_count) {
  const SimulationOptions& options = recipe.simulation;
  if (shard_count * options.frames > limits::max_poses) {
    fail(ErrorKind::request,
         "{} shards over {} frames is past the limit of {} poses; use fewer shards or frames",
         shard_count, options.frames, limits::max_poses);
  }
  check_texture_fits(recipe.encode, shard_count, options.until_rest ? 1 : options.frames);
}

Fractured fracture_for_bake(const Job& job, const OutputKinds& outputs) {
  const Recipe& recipe = job.recipe;

  // The count that is asked for can be refused at once; the true one is known only after cutting.
  if (!recipe.fracture.empty()) {
    const FractureLevel& level = recipe.fracture.front();
    const bool is_plain = level.min_volume == 0 && level.pattern.sites.path.empty() &&
                          level.pattern.pattern != Pattern::stress;
    if (is_plain) check_clip_size(recipe, level.pattern.shards.value_or(1));
  }
  Fractured fractured = fracture_model(job, outputs);
  check_budgets(recipe, begin_manifest(job, *fractured.fracture));
  check_clip_size(recipe, fractured.fracture->shards.size());
  return fractured;
}

/// What a bake knows once the shards have stopped changing.
struct MovingShards {
  Motion motion;
  ShardMeshes meshes;
};

/// Also makes the OBJ, which need not wait for the simulation unless that cuts.
MovingShards simulate_and_mesh(const Job& job, Fractured& fractured, OutputSet& outputs) {
  MovingShards result;
  SimulatedBreak simulated;
  Warnings mesh_warnings;
  const auto run_simulation = [&] {
    const StageTimer timer(fractured.seconds.simulate);
    const auto progress = [&](double fraction) { job.announce("simulate", fraction); };
    simulated = simulate(fractured.fracture, fractured.settings.motion, fractured.settings.context,
                         progress, job.warnings);
  };
  const auto format_mesh = [&] {
    const StageTimer timer(fractured.seconds.write);
    result.meshes = shard_meshes(*fractured.fracture);
    outputs.make("obj",
                 {.name = job.recipe.name, .options = job.recipe.outputs, .meshes = &result.meshes},
                 mesh_warnings);
  };

  job.announce("simulate");
  if (job.recipe.simulation.dynamic.enabled) {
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

Value box_entry(const Box& box) { return Value::table({{"min", box.min}, {"max", box.max}}); }

void add_texture_size(Value& manifest, Encoding encoding, int width, int height) {
  manifest["encoding"] = name_of(encoding);
  manifest["texture_size"] = Value::list({width, height});
  manifest["gpu_bytes"] = std::int64_t{4} * width * height;
}

void add_playback(Value& manifest, const Encoded& encoded, const OutputFiles& files) {
  const Animation& animation = encoded.animation;
  add_texture_size(manifest, animation.encoding, animation.image.width, animation.image.height);
  manifest["png_bytes"] = find_file(files, "texture")->bytes.size();
  manifest["hides_faces"] = encoded.hides_faces;
  if (animation.encoding == Encoding::classic) {
    manifest["position_box"] = box_entry(animation.position_box);
  } else {
    manifest["tolerance"] = encoded.tolerance;
  }
  manifest["max_error"] = encoded.max_error;
  manifest["bounds"] = box_entry(encoded.bounds);
}

/// Fitted to the peak resident memory of bakes from a few shards to thousands.
double estimated_memory(const Recipe& recipe, const Fracture& fracture, std::size_t shard_count,
                        double texture_bytes) {
  const auto shards = static_cast<double>(shard_count);
  const double per_pose = std::ranges::count(recipe.outputs.emit, "transforms") > 0 ? 350 : 80;
  return 12e6 + 420 * static_cast<double>(triangle_count(fracture)) + 20e3 * shards +
         per_pose * shards * recipe.simulation.frames + 4 * texture_bytes;
}

}  // namespace

Product make_bake(const Job& job) {
  const Recipe& recipe = job.recipe;
  const OutputKinds kinds = chosen_outputs(Producer::bake, recipe.outputs);
  Fractured fractured = fracture_for_bake(job, kinds);
  OutputSet outputs(kinds);
  const auto [motion, meshes] = simulate_and_mesh(job, fractured, outputs);
  const Fracture& fracture = *fractured.fracture;
  const Tracks& tracks = motion.tracks;

  Value manifest = begin_manifest(job, fracture);
  manifest["frame_count"] = tracks.frame_count;
  manifest["fps"] = tracks.fps;
  manifest["ground"] = tracks.ground;
  add_motion(manifest, motion);
  check_budgets(recipe, manifest);

  job.announce("encode");
  Encoded encoded;
  const OutputSource source{.name = recipe.name,
                            .options = recipe.outputs,
                            .seed = recipe.seed,
                            .fracture = &fracture,
                            .meshes = &meshes,
                            .motion = &motion,
                            .encoded = &encoded,
                            .manifest = &manifest};
  {
    const StageTimer timer(fractured.seconds.encode);
    const double pace = recipe.simulation.time_scale;
    const Vec3 gravity_in_clip = recipe.simulation.gravity * (pace * pace);
    encoded = encode(fracture, meshes, tracks, gravity_in_clip, recipe.encode, job.warnings);
    outputs.make("texture", source, job.warnings);
  }
  add_playback(manifest, encoded, outputs.files());
  check_budgets(recipe, manifest);

  job.announce("write");
  {
    const StageTimer timer(fractured.seconds.write);
    outputs.make_rest(source, job.warnings);
  }
  return finish_product(job, fractured, std::move(manifest), outputs.take_files(),
                        manifest_name(Producer::bake, recipe.name));
}

Product estimate_bake(const Job& job) {
  const Recipe& recipe = job.recipe;
  const Fractured fractured = fracture_for_bake(job, {});
  const SimulationOptions& options = recipe.simulation;
  std::size_t shard_count = fractured.fracture->shards.size();
  if (options.dynamic.enabled)
    shard_count = std::max<std::size_t>(shard_count, options.dynamic.max_shards);

  Value figures = begin_manifest(job, *fractured.fracture);
  figures["frame_count"] = options.frames;
  figures["fps"] = options.fps;
  const ImageSize size = estimate_texture_size(recipe.encode, shard_count, options.frames);
  add_texture_size(figures, recipe.encode.encoding, size.width, size.height);
  const std::int64_t gpu_bytes = figures.at("gpu_bytes").integer();
  figures["memory_bytes"] = static_cast<std::int64_t>(
      estimated_memory(recipe, *fractured.fracture, shard_count, static_cast<double>(gpu_bytes)));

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
