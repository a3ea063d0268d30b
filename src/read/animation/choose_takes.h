#pragma once

#include "read/animation/rig.h"
#include "read/read_animation.h"

namespace shatter {

/// Animations of a file that play together as one clip.
struct ChosenTake {
  std::string name;  ///< No other has it.
  std::vector<Index> animations;
};

/// Throws a request error if `options` name a clip that the file lacks.
[[nodiscard]] std::vector<ChosenTake> choose_takes(const Rig& rig, const AnimationOptions& options,
                                                   const std::string& path, Warnings& warnings);

}  // namespace shatter
