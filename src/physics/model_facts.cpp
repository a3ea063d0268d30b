#include "physics/model_facts.h"

#include <algorithm>

namespace shatter {

ModelFacts model_facts(const Fracture& fracture) {
  ModelFacts model{.typical = typical_shard(fracture.shards)};
  Vec3 moment;
  double mass = 0;
  std::vector<double> volumes(fracture.parts.size());
  for (const Shard& shard : fracture.shards) {
    model.bounds.add(bounds_of(shard.piece.surface.positions));
    model.volume += shard.mass.volume;
    volumes[shard.part] += shard.mass.volume;
    const double own = shard.mass.volume * fracture.parts[shard.part].substance.density;
    mass += own;
    moment += shard.mass.centre * own;
  }
  model.centre = moment / mass;
  model.substance = fracture.parts[std::ranges::max_element(volumes) - volumes.begin()].substance;
  return model;
}

}  // namespace shatter
