#pragma once

#include <optional>
#include <string>

#include "geometry/animated_model.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// Where an animation first does what no rigid piece can.
struct Deformation {
  std::string cause;  ///< Names the node, the time and the clip.
};

/// An animation as shards that only move, turn and shrink.
struct RigidAnimation {
  /// A shard for each piece, placed and turned as in the first frame, at the largest size that it
  /// ever has. There are no bonds.
  Fracture fracture;
  Tracks tracks;  ///< With a clip for each take.

  double tolerance = 0;  ///< The one in force.
  double error = 0;      ///< m. No vertex is farther from where the animation has it, at any frame.
  std::optional<Deformation> deformation;  ///< The first that would use much of the tolerance.
};

/// How many frames cover `take`. It is no integer, since a file may claim any length.
[[nodiscard]] double frames_in(const AnimationTake& take, int fps);

/// Samples every take. Unless given, `tolerance` is a thousandth of the size of the first frame.
/// Throws an input error that names the piece and the time if a place is not finite.
[[nodiscard]] RigidAnimation fit_rigid(const AnimatedModel& model, int fps,
                                       std::optional<double> tolerance);

}  // namespace shatter
