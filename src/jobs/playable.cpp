#include "jobs/playable.h"

#include "base/fail.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/stage_timer.h"
#include "emit/manifest.h"
#include "emit/motion.h"
#include "encode/encode.h"
#include "jobs/budget/budgets.h"
#include "jobs/budget/drawn_levels.h"
#include "jobs/budget/fit_texture.h"
#include "jobs/make_guides.h"
#include "jobs/product.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

Value box_entry(const Box& box) { return Value::table({{"min", box.min}, {"max", box.max}}); }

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

void add_frames(Value& manifest, const Motion& motion) {
  Value figures = Value::table({{"frame_count", motion.tracks.frame_count},
                                {"fps", motion.tracks.fps},
                                {"ground", motion.tracks.ground}});
  add_motion(figures, motion);
  for (const auto& [key, value] : figures.members()) manifest[key] = value;
}

std::string identity_of_bake(const Job& job) {
  return hash_of(to_json(Value::list({input_list(job.inputs.records()), resolved(job.recipe)})));
}

FittedTexture make_texture(const Job& job, const MovingModel& model, const DetailLevels& levels,
                           Value& manifest) {
  const Recipe& recipe = job.recipe;
  const bool has_levels = levels.main || !levels.lods.empty();
  const ShardMeshes of_levels = has_levels ? all_vertices(model.meshes, levels) : ShardMeshes{};
  const auto encode_tracks = [&](const Tracks& tracks, std::optional<double> tolerance,
                                 Warnings& warnings) {
    EncodeOptions options = recipe.encode;
    if (!tolerance) tolerance = options.tolerance;
    if (tolerance) options.tolerance = *tolerance - model.known_error;
    Encoded encoded = encode(model.fracture, has_levels ? of_levels : model.meshes, tracks,
                             model.gravity, options, warnings);
    encoded.tolerance = tolerance.value_or(encoded.tolerance);
    encoded.max_error += model.known_error;
    return encoded;
  };
  if (!recipe.budget.fit) return {encode_tracks(model.motion.tracks, {}, job.warnings)};

  std::optional<double> asked;
  if (recipe.encode.encoding != Encoding::classic)
    asked = tolerance_for(recipe.encode, model.meshes);
  FittedTexture texture =
      fit_texture(model.motion, asked, recipe.budget, encode_tracks, job.warnings);
  if (texture.gave_up) {
    manifest["before_fit"] = Value::table({{"fps", model.motion.tracks.fps}, {"tolerance", asked}});
  }
  return texture;
}

}  // namespace

void add_texture_size(Value& manifest, Encoding encoding, int width, int height) {
  manifest["encoding"] = name_of(encoding);
  manifest["texture_size"] = Value::list({width, height});
  manifest["gpu_bytes"] = std::int64_t{4} * width * height;
}

void check_motion_size(const EncodeOptions& options, std::size_t shard_count,
                       std::size_t most_frames, int least_frames) {
  if (shard_count * most_frames > limits::max_poses) {
    fail(ErrorKind::request,
         "{} shards over {} frames is past the limit of {} poses; use fewer shards or frames",
         shard_count, most_frames, limits::max_poses);
  }
  check_texture_fits(options, shard_count, least_frames);
}

Value make_playable(const Job& job, const MovingModel& model, OutputSet& outputs,
                    StageSeconds& seconds) {
  const Recipe& recipe = job.recipe;
  Value manifest = begin_manifest(job, model.fracture);
  add_frames(manifest, model.motion);
  if (!model.exact_shards) manifest["exact_shards"] = false;
  DetailLevels levels;
  {
    const StageTimer timer(seconds.write);
    levels = drawn_levels(job, model, manifest);
  }
  check_budgets(recipe, manifest);

  job.announce("encode");
  FittedTexture texture;
  const Encoded& encoded = texture.encoded;
  OutputSource source{.name = recipe.name,
                      .options = recipe.outputs,
                      .seed = recipe.seed,
                      .identity = identity_of_bake(job),
                      .fracture = &model.fracture,
                      .meshes = levels.main ? &levels.main->meshes : &model.meshes,
                      .motion = &model.motion,
                      .encoded = &encoded,
                      .lods = levels.lods,
                      .manifest = &manifest};
  if (model.simulated != nullptr) {
    source.guides = [&] {
      return make_guides(recipe, *model.simulated, model.fracture, source.motion);
    };
  }
  {
    const StageTimer timer(seconds.encode);
    texture = make_texture(job, model, levels, manifest);
    if (texture.slower) {
      source.motion = &*texture.slower;
      add_frames(manifest, *texture.slower);
    }
    outputs.make("texture", source, job.warnings);
  }
  add_playback(manifest, encoded, outputs.files());
  check_budgets(recipe, manifest);

  job.announce("write");
  const StageTimer timer(seconds.write);
  outputs.make_rest(source, job.warnings);
  if (job.show) {
    Emission finished(source, outputs.files(), job.warnings);
    job.show(finished);
  }
  return manifest;
}

}  // namespace shatter
