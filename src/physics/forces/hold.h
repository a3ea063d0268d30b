#pragma once

#include "physics/breaking/chunks.h"

namespace shatter {

/// Lets go of the shards that `[hold]` keeps still.
class Hold {
 public:
  Hold(World& world, const Chunks& chunks, const SimulationOptions& options,
       const ModelFacts& model);

  /// Call before each step.
  void release();

  /// After the last step: warns of what is left hanging in the air.
  void report(Warnings& warnings);

 private:
  /// What is known of each shard, until a cut renumbers them.
  struct Footing {
    double way = 0;         ///< m that the release must travel to reach it.
    double seat = 0;        ///< m^2 of other shards that it lies on, seen from above.
    bool is_root = false;   ///< It is fixed, or stands on the ground or a collider.
    bool had_root = false;  ///< Touching shards led from it to one of those.
  };

  void survey();
  [[nodiscard]] bool is_root(Index shard) const;
  bool renew_roots();
  [[nodiscard]] double way_to(const Vec3& point) const;
  [[nodiscard]] std::vector<char> rooted(const std::vector<char>& present) const;
  [[nodiscard]] std::vector<Index> unsupported(std::vector<char> present, bool by_seats) const;
  [[nodiscard]] bool is_held(Index shard) const;

  World* world_;
  const Chunks* chunks_;
  const HoldOptions* options_;
  ModelFacts model_;
  Vec3 up_;
  std::vector<Footing> footings_;
  std::size_t held_count_ = 0;  ///< When supports were last looked at.
};

}  // namespace shatter
