#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/groups.h"
#include "geometry/search/surface_index.h"
#include "scene/shard_mesh.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// Finds the shards that move a point, and what holds them together.
class BlendField {
 public:
  /// `bends` says of each bond whether the surface is to bend across it.
  BlendField(const Fracture& fracture, std::vector<bool> bends);

  /// With no crack and no bonds yet. `copies` are the shards that have this point, in order. It has
  /// no influences if the point can keep to its own shards.
  [[nodiscard]] Blend at(const Vec3& point, std::span<const Index> copies) const;

  /// Leaves the influences that are joined to `shard` through each other, and gives each the bond
  /// whose tearing parts them: the weakest on the path that lasts longest.
  [[nodiscard]] Blend joined_to(Index shard, Blend blend, const Tracks& tracks) const;

 private:
  struct Pull {
    double strength = 0;  ///< From 0 to 1.
    Index shard = 0;
    friend auto operator<=>(const Pull&, const Pull&) = default;  // NOLINT(*-nullptr)
  };

  void find_reaches();
  [[nodiscard]] std::vector<Pull> pulls_on(const Vec3& point, std::span<const Index> copies) const;
  void add_arms(Blend& blend, const Vec3& point) const;

  /// Calls `visit(bond, from, to)` both ways round, with places in the sorted list `influences`.
  template <typename Visit>
  void for_bonds_among(const std::vector<Influence>& influences, const Visit& visit) const;

  const Fracture& fracture_;
  std::vector<bool> bends_;
  Grouped<> bonds_of_;
  std::vector<double> reaches_;  ///< Per shard; 0 if it pulls on nothing.
  std::vector<std::optional<SurfaceIndex>> surfaces_;
  std::vector<Index> pulling_;  ///< Per item of the tree: its shard.
  Bvh tree_;
};

}  // namespace shatter
