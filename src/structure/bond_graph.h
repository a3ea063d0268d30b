#pragma once

#include <span>
#include <vector>

#include "base/groups.h"
#include "geometry/random.h"
#include "scene/shards.h"
#include "scene/substance.h"
#include "structure/options.h"

namespace shatter {

/// m/s: the gentlest blow that cracks a material. A stress wave carries density times the speed of
/// sound in stress for each m/s, so this holds at every scale.
[[nodiscard]] double breaking_speed(const Substance& substance);

/// Bond::spread, or that of a square for a bond that has none.
[[nodiscard]] Mat3 spread_of(const Bond& bond);

/// The inertia of a body about the point from which `arm` leads to its centre.
[[nodiscard]] constexpr Mat3 inertia_about(const Mat3& own, double mass, const Vec3& arm) {
  return own + (diagonal_matrix({1, 1, 1}) * dot(arm, arm) - outer_product(arm, arm)) * mass;
}

/// Which shards of a fracture still hold together, and which are anchored. It refers to the
/// fracture, and numbers shards and bonds as that does.
class BondGraph {
 public:
  static constexpr int never = 0x7fffffff;

  struct Link {
    std::array<Index, 2> shards{};
    double stress = 0;     ///< Pa that it bears.
    double speed = 0;      ///< m/s: a shock must be faster than this to break it,
    double impulse = 0;    ///< and breaking takes this many N s out of the shock.
    double flaw = 1;       ///< The chance factor in `speed`.
    double ductility = 0;  ///< Degrees. Above 0, it yields where another would break.
    double residual = 1;   ///< As in Substance.
    int yielded_at = never;
    int broken_at = never;  ///< A frame; 0 if it never held.

    /// Whether it holds rigidly, or as a joint.
    [[nodiscard]] bool holds() const { return broken_at == never && yielded_at == never; }
    [[nodiscard]] bool bends() const { return broken_at == never && yielded_at != never; }

    [[nodiscard]] Index other(Index shard) const { return shards[0] + shards[1] - shard; }
  };

  /// `anchored` is per shard.
  BondGraph(const Fracture& fracture, const BondOptions& options, std::vector<char> anchored,
            Random random);

  void set_anchored(std::vector<char> anchored) { anchored_ = std::move(anchored); }

  /// Follows cut_shards, whose result is `parents`. The new pieces are not bonded to each other.
  void follow_cut(std::span<const Index> parents, std::vector<char> anchored, int frame);

  [[nodiscard]] const Fracture& fracture() const { return *fracture_; }
  [[nodiscard]] double mass_of(Index shard) const {
    return fracture_->substance_of(shard).density * fracture_->shards[shard].mass.volume;
  }
  [[nodiscard]] bool is_anchored(Index shard) const { return anchored_[shard] != 0; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] std::span<const Index> bonds_of(Index shard) const { return bonds_of_[shard]; }
  [[nodiscard]] bool is_loose(Index shard) const;

  [[nodiscard]] int level_count() const { return level_count_; }

  /// No link has a lower `speed`.
  [[nodiscard]] double weakest_speed() const { return weakest_speed_; }

  /// Returns whether it broke, or yielded if it is ductile. One that no longer holds, or that joins
  /// two anchored shards, does neither.
  bool break_bond(Index bond, int frame);

  /// Breaks it, whatever it is.
  void tear(Index bond, int frame);

  /// The bonds that have broken or yielded since the last cut, in that order.
  [[nodiscard]] const std::vector<Index>& damage() const { return damage_; }

  /// Frees each of `shards` that is left hanging by a small part of the area that it had.
  void drop_dangling(std::span<const Index> shards, int frame);

  /// Divides shards that were one chunk into those that still are. All that connect to any anchor
  /// stay one.
  [[nodiscard]] std::vector<std::vector<Index>> chunks_of(std::span<const Index> shards) const;

 private:
  [[nodiscard]] Link link_for(const Bond& bond, double flaw) const;
  void index_links();

  const Fracture* fracture_;
  BondOptions options_;
  std::vector<char> anchored_;
  Random random_;
  std::vector<Link> links_;
  std::vector<Index> damage_;
  Grouped<> bonds_of_;
  mutable std::vector<char> marks_;  ///< Per shard; all 0 between calls.
  double weakest_speed_ = infinity;
  int level_count_ = 0;
};

}  // namespace shatter
