#include "jobs/playable.h"

#include "base/fail.h"
#include "base/limits.h"
#include "base/stage_timer.h"
#include "emit/motion.h"
#include "encode/encode.h"
#include "jobs/budgets.h"
#include "jobs/product.h"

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
  const Tracks& tracks = model.motion.tracks;
  Value manifest = begin_manifest(job, model.fracture);
  manifest["frame_count"] = tracks.frame_count;
  manifest["fps"] = tracks.fps;
  manifest["ground"] = tracks.ground;
  if (!model.exact_shards) manifest["exact_shards"] = false;
  add_motion(manifest, model.motion);
  check_budgets(recipe, manifest);

  job.announce("encode");
  Encoded encoded;
  const OutputSource source{.name = recipe.name,
                            .options = recipe.outputs,
                            .seed = recipe.seed,
                            .fracture = &model.fracture,
                            .meshes = &model.meshes,
                            .motion = &model.motion,
                            .encoded = &encoded,
                            .manifest = &manifest};
  {
    const StageTimer timer(seconds.encode);
    EncodeOptions options = recipe.encode;
    if (options.tolerance) *options.tolerance -= model.known_error;
    encoded = encode(model.fracture, model.meshes, tracks, model.gravity, options, job.warnings);
    encoded.tolerance = recipe.encode.tolerance.value_or(encoded.tolerance);
    encoded.max_error += model.known_error;
    outputs.make("texture", source, job.warnings);
  }
  add_playback(manifest, encoded, outputs.files());
  check_budgets(recipe, manifest);

  job.announce("write");
  const StageTimer timer(seconds.write);
  outputs.make_rest(source, job.warnings);
  return manifest;
}

}  // namespace shatter
