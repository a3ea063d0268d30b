#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/stage_timer.h"
#include "base/text.h"
#include "clips/rigid_tracks.h"
#include "fracture/shard_meshes.h"
#include "geometry/convex_hull.h"
#include "jobs/playable.h"
#include "jobs/product.h"
#include "physics/endings.h"
#include "read/read_animation.h"
#include "recipe/load_recipe.h"
#include "simplify/draw_order.h"

namespace shatter {
namespace {

/// The tables and keys of a recipe that a conversion goes by.
constexpr std::array<std::string_view, 8> conversion_keys{
    "format_version", "input", "name", "seed", "model", "convert", "output", "budget"};

/// Most of what is converted falls as on Earth. Anything else only costs a keyed texture more keys.
constexpr Vec3 usual_gravity{0, -9.81, 0};

int choose_fps(const Recipe& recipe, const AnimatedModel& model, Warnings& warnings) {
  if (!recipe.convert.fps && !model.fps) {
    warnings.push_back(fmt::format(
        "the keys of {} fit no whole number of frames a second, so they are sampled at {}; --fps "
        "chooses another rate",
        base_name(recipe.input), usual_fps));
  }
  return recipe.convert.fps.value_or(model.fps.value_or(usual_fps));
}

void check_conversion_size(const Recipe& recipe, const AnimatedModel& model, int fps) {
  if (model.pieces.size() > limits::max_shards) {
    fail(ErrorKind::request, "it has {} pieces, and the limit is {}; choose some with --objects",
         model.pieces.size(), limits::max_shards);
  }
  double frames = 0;
  for (const AnimationTake& take : model.takes) frames += frames_in(take, fps);
  if (frames > limits::max_frames) {
    fail(ErrorKind::request,
         "its animation takes {:.0f} frames at {} fps, past the limit of {}; shorten it, or use a "
         "lower --fps or fewer --clips",
         frames, fps, limits::max_frames);
  }
  check_motion_size(recipe.encode, model.pieces.size(), static_cast<std::size_t>(frames),
                    static_cast<int>(frames));
}

/// The farthest that a shard's pivot or rim is from where it was at `from`.
double largest_change(const RigidAnimation& rigid, int from, int to) {
  const Tracks& tracks = rigid.tracks;
  double largest = 0;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    const Vec3& pivot = tracks.pose(0, shard).position;
    for (const Vec3& point : rigid.fracture.shards[shard].piece.surface.positions) {
      const auto at = [&](int frame) {
        return place(tracks.pose(frame, shard), pivot,
                     lerp(pivot, point, tracks.scale(frame, shard)));
      };
      largest = std::max(largest, distance(at(from), at(to)));
    }
  }
  return largest;
}

void warn_of_clips(const RigidAnimation& rigid, Warnings& warnings) {
  const Tracks& tracks = rigid.tracks;
  for (const ClipRange& clip : tracks.clips) {
    const double jump = clip.loop ? largest_change(rigid, clip.first_frame, clip.last_frame) : 0;
    if (jump <= 2 * rigid.tolerance) continue;
    warnings.push_back(fmt::format("the clip {} loops, but ends {:.3g} m from where it begins",
                                   excerpt(clip.name), jump));
  }
  const auto differs = [&](const auto& values) {
    return !values.empty() &&
           !std::equal(values.begin() + tracks.shard_count, values.end(), values.begin());
  };
  if (!differs(tracks.poses) && !differs(tracks.scales)) {
    warnings.emplace_back("nothing moves: no key of the animation changes the pose of a piece");
  }
}

RigidAnimation read_rigid(const Job& job, const OutputKinds& kinds, StageSeconds& seconds) {
  const Recipe& recipe = job.recipe;
  const StageTimer timer(seconds.read);
  const AnimatedModel model =
      read_animation(job.inputs, recipe.input, recipe.model, recipe.convert, job.warnings);
  check_inputs_are_safe(job.folder, output_names(kinds, recipe.name, recipe.detail.lods.size()),
                        job.inputs.records());
  const int fps = choose_fps(recipe, model, job.warnings);
  try {
    check_conversion_size(recipe, model, fps);
    RigidAnimation rigid = fit_rigid(model, fps, recipe.encode.tolerance);
    if (!rigid.deformation) return rigid;
    fail(ErrorKind::input, "{}. A piece may only move, turn and scale evenly",
         rigid.deformation->cause);
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", recipe.input, error.what());
  }
}

Motion motion_of(RigidAnimation& rigid, bool wants_hulls) {
  Motion motion{.tracks = std::move(rigid.tracks)};
  if (!motion.tracks.clips.back().loop &&
      motion.tracks.clips.back().first_frame < motion.tracks.frame_count - 1) {
    motion.stragglers = find_stragglers(motion.tracks);
  }
  motion.hulls.resize(wants_hulls ? rigid.fracture.shards.size() : 0);
  parallel_for(motion.hulls.size(), [&](std::size_t shard) {
    constexpr Index most_vertices = 255;
    motion.hulls[shard] = {
        convex_hull(rigid.fracture.shards[shard].piece.surface.positions, 1e-4, most_vertices)};
  });
  return motion;
}

}  // namespace

bool is_conversion_key(std::string_view key) {
  return std::ranges::count(conversion_keys, key.substr(0, key.find('.'))) > 0;
}

Product make_conversion(const Job& job) {
  if (job.recipe.input.empty()) {
    fail(ErrorKind::request,
         "the recipe names no file; add a line such as input = \"fall.glb\" above its first table");
  }
  const OutputKinds kinds = chosen_outputs(Producer::bake, job.recipe.outputs);
  check_output_folder(job.folder);
  job.announce("read");
  Fractured converted;
  RigidAnimation rigid = read_rigid(job, kinds, converted.seconds);
  warn_of_units(rigid.fracture.solid->mesh.surface, job.recipe.input, job.recipe.model,
                job.warnings);
  warn_of_clips(rigid, job.warnings);
  if (find_output(kinds, "events") != nullptr) {
    job.warnings.emplace_back("there are no events: an animation does not tell what hits what");
  }

  const Motion motion = motion_of(rigid, find_output(kinds, "hulls") != nullptr);
  converted.fracture = std::make_shared<const Fracture>(std::move(rigid.fracture));
  ShardMeshes meshes = shard_meshes(*converted.fracture);
  order_for_vertex_cache(meshes);
  Job playable = job;
  playable.recipe.encode.tolerance = rigid.tolerance;
  playable.recipe.encode.hide_cracks = false;
  OutputSet outputs(kinds);
  Value manifest = make_playable(
      playable, {*converted.fracture, meshes, motion, usual_gravity, rigid.error, false}, outputs,
      converted.seconds);
  manifest["recipe"] = resolved(job.recipe);
  std::erase_if(manifest["recipe"].members(),
                [](const Value::Member& member) { return !is_conversion_key(member.first); });
  return finish_product(job, converted, std::move(manifest), outputs.take_files(),
                        manifest_name(Producer::bake, job.recipe.name));
}

}  // namespace shatter
