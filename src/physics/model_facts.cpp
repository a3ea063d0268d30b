#include "physics/model_facts.h"

namespace shatter {

ModelFacts model_facts(const Fracture& fracture) {
  ModelFacts model{.typical = typical_shard(fracture.shards)};
  Vec3 moment;
  for (const Shard& shard : fracture.shards) {
    model.bounds.add(bounds_of(shard.piece.surface.positions));
    model.volume += shard.mass.volume;
    moment += shard.mass.centre * shard.mass.volume;
  }
  model.centre = moment / model.volume;
  return model;
}

}  // namespace shatter
