#pragma once

#include <cstdint>
#include <optional>

#include "fracture/chips.h"
#include "pattern/pattern.h"
#include "physics/options.h"
#include "pipeline/part_settings.h"
#include "scene/shards.h"
#include "stress/stress.h"

namespace shatter {

/// What a cut needs to know besides its level.
struct CutContext {
  std::uint64_t seed = 1;
  Part part;
  Vec3 gravity;
  std::optional<VoxelLattice> lattice;

  /// As Fracture::parts. Empty unless the model is taken as parts, which then replace `part`.
  std::vector<PartSettings> parts;
  std::vector<Coat> coats;

  std::vector<JointOptions> joints;
  std::optional<ChipOptions> chips;

  // For craters, and for where planks snap.
  bool is_bonded = false;
  std::vector<ProjectileOptions> projectiles;
  std::vector<bool> dynamic_parts;  ///< Per part: whether blows cut it.
};

/// A piece that is about to be cut.
struct CutSubject {
  PatternTarget target;
  bool is_shard = false;   ///< It is not the whole model.
  double noise_share = 1;  ///< Its part of the level's budget of rough triangles.
  std::optional<Impact> impact;

  const Substance* substance = nullptr;  ///< If it is not the context's.
  bool fits_pattern = false;             ///< The pattern turns to follow it, as in a part.
  Vec3 grain;                            ///< As Shard::grain.
  double count_share = 1;                ///< Its part of the level's `shards`.
};

/// Describes the shards of a fracture, which must outlive the subjects, to the patterns.
class SubjectMaker {
 public:
  SubjectMaker(const Fracture& fracture, const Box& model);

  /// `is_first_cut` says that the shard is a whole piece of its object.
  [[nodiscard]] CutSubject subject_of(const Shard& shard, const PatternOptions& options,
                                      bool is_first_cut) const;

 private:
  const Fracture* fracture_;
  Box model_;
  std::vector<Box> objects_;  ///< Empty unless the model is taken as parts.
};

/// The count of cells, where the subject has a say in it.
[[nodiscard]] std::optional<double> cells_wanted(const PatternOptions& options,
                                                 const CutSubject& subject);

struct PlannedCut {
  Regions regions;        ///< With none, the piece stays whole.
  double min_volume = 0;  ///< What the pattern itself takes for a sliver.
  Warnings warnings;
};

/// Fits any pattern but `islands` to one piece, with its noise.
[[nodiscard]] PlannedCut plan_cut(const FractureLevel& level, const CutSubject& subject,
                                  const CutContext& context, const Random& random);

/// Moves a plan's warnings to `warnings`, but not those that another piece has given already.
void take_warnings(PlannedCut& plan, Warnings& warnings);

}  // namespace shatter
