#pragma once

#include <optional>

#include "pattern/options.h"
#include "stress/options.h"

namespace shatter {

/// What `islands` takes as a piece.
enum class IslandParts { objects, connected };

/// One `[[fracture]]` table. Each cuts the shards that the one before it left.
struct FractureLevel {
  PatternOptions pattern;
  StressOptions stress;

  std::optional<IslandParts> parts;        ///< Unset, objects if the model has several.
  std::optional<double> contact_distance;  ///< m. Pieces this close are bonded.

  double min_size = 0;       ///< m. Shards whose longest side is shorter are left alone...
  std::optional<Zone> near;  ///< ...as are those that do not touch this.
  double min_volume = 0;     ///< m^3. Smaller new shards join the neighbour that they touch most.
  bool flatten = false;      ///< The new shards belong to the level before, with no parent.
};

}  // namespace shatter
