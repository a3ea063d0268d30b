#include "pipeline/finish_fracture.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "base/wildcards.h"
#include "fracture/bonds.h"
#include "fracture/joints.h"
#include "pattern/fit.h"
#include "pipeline/craters.h"
#include "pipeline/snap_lines.h"

namespace shatter {
namespace {

/// Per object: whether it, or its part, has such a name.
std::vector<bool> objects_named(const std::string& pattern, const Fracture& fracture,
                                const CutContext& context) {
  std::vector<bool> parts(fracture.parts.size());
  for (std::size_t i = 0; i < context.parts.size(); ++i) {
    parts[i] = !context.parts[i].name.empty() && fits_wildcards(pattern, context.parts[i].name);
  }
  std::vector<bool> named(fracture.objects.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    named[i] = fits_wildcards(pattern, fracture.objects[i]);
  }
  for (const Shard& shard : fracture.shards) {
    if (parts[shard.part]) named[shard.object] = true;
  }
  return named;
}

/// Why a joint fits no bond.
std::string idle_joint_cause(const JointOptions& joint, const JointRule& rule,
                             const Fracture& fracture) {
  if (!joint.between) return "no crack or contact has its centre in within";
  if (fracture.objects.size() == 1) return "the model is one object; give it [[part]] tables";
  for (std::size_t side = 0; side < 2; ++side) {
    if (std::ranges::count(rule.sides[side], true) > 0) continue;
    return fmt::format("no part or object is named {}", excerpt((*joint.between)[side]));
  }
  return fmt::format("{} and {} do not touch{}", excerpt((*joint.between)[0]),
                     excerpt((*joint.between)[1]), joint.within ? " in within" : "");
}

void add_chips(Fracture& fracture, const ChipOptions& chips, std::uint64_t seed,
               Warnings& warnings) {
  constexpr std::uint64_t chip_stream = 0x63686970;
  if (fracture.solid->shell_thickness > 0) {
    warnings.emplace_back("an open surface has no edges to chip; let repair close it");
    return;
  }
  const auto check_count = [](std::size_t shards) {
    if (shards <= limits::max_shards) return;
    fail(ErrorKind::request,
         "chips would bring the count to {} shards, and the limit is {}; lower chips.count", shards,
         limits::max_shards);
  };
  check_count(fracture.shards.size() + chips.count);
  const std::size_t count = cut_chips(fracture, chips, Random(seed).fork(chip_stream));
  check_count(fracture.shards.size());
  if (4 * count >= 3 * static_cast<std::size_t>(chips.count)) return;
  const auto is_brittle = [&](const Shard& shard) { return can_chip(fracture.parts[shard.part]); };
  warnings.push_back(
      std::ranges::none_of(fracture.shards, is_brittle)
          ? "[chips] cut nothing, because only brittle parts that are not fixed chip"
          : fmt::format(
                "only {} of the {} chips fit on the shards' sharp edges; cut more shards, or "
                "lower chips.size",
                count, chips.count));
}

}  // namespace

void find_grain(Fracture& fracture, std::span<const FractureLevel> levels,
                const CutContext& context) {
  for (Shard& shard : fracture.shards) {
    if (!fracture.parts[shard.part].has_grain) continue;
    std::span<const FractureLevel> own = levels;
    if (!context.parts.empty()) {
      if (const auto& given = context.parts[shard.part].levels) own = *given;
    }
    shard.grain = grain_axis(shard.piece.surface);
    for (const FractureLevel& level : own) {
      const PatternOptions& options = level.pattern;
      if (options.pattern == Pattern::grain && options.axis)
        shard.grain = normalized(*options.axis);
    }
  }
}

void finish_fracture(Fracture& fracture, const CutContext& context, Warnings& warnings) {
  cut_snap_lines(fracture, context);
  cut_craters(fracture, find_craters(fracture, context), context);
  if (context.chips) add_chips(fracture, *context.chips, context.seed, warnings);
  find_bonds(fracture);
  if (context.joints.empty()) return;
  for (const JointOptions& joint : context.joints) {
    JointRule& rule = fracture.joints.emplace_back();
    rule.within = joint.within;
    rule.strength = joint.strength;
    for (std::size_t side = 0; side < 2 && joint.between; ++side) {
      rule.sides[side] = objects_named((*joint.between)[side], fracture, context);
    }
  }
  const JointStrengths strengths(fracture);
  for (std::size_t i = 0; i < fracture.joints.size(); ++i) {
    const auto fits = [&](const Bond& bond) { return strengths.fits(i, bond.shards, bond.centre); };
    if (std::ranges::any_of(fracture.bonds, fits)) continue;
    warnings.push_back(
        fmt::format("joint.{} sets no bond: {}", i,
                    idle_joint_cause(context.joints[i], fracture.joints[i], fracture)));
  }
  if (std::ranges::count(fracture.joints, 0.0, &JointRule::strength) > 0) {
    find_bonds(fracture);
  } else {
    apply_joints(fracture);
  }
}

}  // namespace shatter
