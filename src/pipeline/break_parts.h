#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/plan_cut.h"
#include "scene/shards.h"

namespace shatter {

/// A model whose objects have been given to parts.
struct PartedModel {
  /// Where they overlap, the later is carved out of the earlier. The first has the materials and
  /// object names of all.
  std::vector<Solid> solids;
  std::vector<Index> part_of;  ///< Per solid: in CutContext::parts.

  /// The parts and objects that hinges and ropes name, with wildcards. They need touch nothing.
  std::vector<std::string> tied{};
};

/// Carves, coats, cuts and bonds a model by the parts of `context`. `levels` cut those that have
/// none of their own. Warns of objects that are buried or touch nothing.
[[nodiscard]] Fracture break_parts(PartedModel model, std::span<const FractureLevel> levels,
                                   const CutContext& context, Warnings& warnings);

}  // namespace shatter
