// A loop ends where it began, so the stage after it must go on from its start. Each loop is
// therefore simulated in a run that stops with it, and then put into the run that leaves it out.

#include "pipeline/simulate_clips.h"

#include <algorithm>

#include "clips/loop.h"
#include "clips/rebuild.h"
#include "geometry/convex_hull.h"
#include "physics/model_facts.h"

namespace shatter {
namespace {

/// That of the last vortex that can act in `stage`.
std::optional<SwirlAxis> swirl_axis(const SimulationOptions& options, const std::string& stage,
                                    const Fracture& fracture) {
  std::optional<SwirlAxis> axis;
  for (const ForceOptions& force : options.forces) {
    if (force.type != ForceType::vortex) continue;
    if (force.stage.empty() ? force.duration.has_value() : force.stage != stage) continue;
    axis = {force.at.value_or(model_facts(fracture).centre),
            normalized(force.axis.value_or(-options.gravity))};
  }
  return axis;
}

/// Nothing else tells a preview what such a collider looks like.
void outline_followed_colliders(Motion& motion, const SimulationOptions& options) {
  constexpr Index most_vertices = 48;
  for (std::size_t i = 0; i < options.colliders.size(); ++i) {
    const ColliderOptions& collider = options.colliders[i];
    if (!collider.followed.is_wanted()) continue;
    Surface& hull = motion.colliders[i].hull;
    hull = convex_hull(collider.zone.mesh.content.positions, 1e-3, most_vertices);
    const Vec3 centre = bounds_of(collider.zone).centre();
    for (Vec3& position : hull.positions) position -= centre;
  }
}

/// The run that ends with the stage `last`, and leaves out the loops before it. Each stage is as
/// long in every run, because the frames of the others stay set aside.
MotionSettings run_until(MotionSettings settings, std::size_t last) {
  SimulationOptions& options = settings.options;
  for (std::size_t i = 0; i < options.stages.size(); ++i) {
    StageOptions& stage = options.stages[i];
    stage.is_skipped = i > last || (i < last && stage.loop == true);
    if (i > last) options.shrink.enabled = false;
    for (ForceOptions& force : options.forces) {
      if (stage.is_skipped && force.stage == stage.name) force.speed = 0;  // It draws no warning.
    }
  }
  return settings;
}

}  // namespace

SimulatedBreak simulate_clips(const std::shared_ptr<const Fracture>& fracture,
                              MotionSettings settings, const CutContext& context,
                              const Progress& progress, Warnings& warnings) {
  SimulationOptions& options = settings.options;
  const std::vector<StageOptions>& stages = options.stages;
  if (!stages.empty()) options.frames -= rebuild_frames(options.rebuild, options.fps);

  const auto run = [&](std::size_t last, const Progress& shown, Warnings& noted) {
    SimulatedBreak result = simulate(fracture, run_until(settings, last), context, shown, noted);
    if (stages.empty() || stages[last].loop != true) return result;
    Tracks& tracks = result.motion.tracks;
    close_loop(tracks, *result.fracture, tracks.clips.back(),
               swirl_axis(options, stages[last].name, *result.fracture));
    result.motion.stragglers.clear();
    return result;
  };

  const std::size_t last = std::max<std::size_t>(stages.size(), 1) - 1;
  SimulatedBreak result = run(last, progress, warnings);
  for (std::size_t stage = last; stage-- > 0;) {
    Warnings repeated;
    if (stages[stage].loop == true) insert_loop(result.motion, run(stage, {}, repeated).motion);
  }
  outline_followed_colliders(result.motion, options);
  if (options.rebuild.enabled) add_rebuild(result.motion, *result.fracture, options.rebuild);
  return result;
}

}  // namespace shatter
