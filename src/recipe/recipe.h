#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "encode/options.h"
#include "outputs/options.h"
#include "physics/options.h"
#include "read/animation_options.h"
#include "read/options.h"
#include "recipe/budget.h"
#include "recipe/tables/fracture_keys.h"
#include "recipe/tables/material_keys.h"
#include "recipe/tables/part_keys.h"
#include "repair/options.h"
#include "sampling/options.h"
#include "simplify/options.h"

namespace shatter {

/// Everything that decides a result. It names files, and of their content holds only its markers.
/// A member's keys are listed in recipe_keys.cpp.
struct Recipe {
  static constexpr int newest_format_version = 1;

  int format_version = 1;
  std::string input;  ///< The mesh, ready to open.
  std::string name;   ///< The stem of the output files.
  std::uint64_t seed = 1;

  ModelOptions model;
  RepairOptions repair;

  MaterialOptions material;
  std::vector<FractureLevel> fracture;
  std::vector<PartOptions> parts;
  std::vector<JointOptions> joints;
  std::optional<ChipOptions> chips;

  SimulationOptions simulation;
  FractureLevel struck{.pattern = {.pattern = Pattern::impact}};  ///< The pattern of `[dynamic]`.

  EncodeOptions encode;
  DetailOptions detail;
  OutputOptions outputs;

  Budget budget;

  AnimationOptions convert;
  SampleOptions sample;

  /// Whether blows can cut any shard.
  [[nodiscard]] bool cuts_in_motion() const {
    return simulation.dynamic.enabled || std::ranges::any_of(parts, [](const PartOptions& part) {
             return part.is_dynamic(false);
           });
  }
};

}  // namespace shatter
