#include "recipe/variants.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "geometry/random.h"
#include "recipe/keys.h"
#include "recipe/tables/simulation_keys.h"

namespace shatter {
namespace {

constexpr std::uint64_t range_stream = 0x72616e6765;
constexpr std::uint64_t variant_stream = 0x76617269;

/// Each number steps round its range by an irrational share from one variant to the next, so a few
/// variants cover it well, where independent draws would often look alike. These strides are far
/// from simple fractions and from each other, so that numbers do not rise and fall together.
constexpr std::array strides{0.6180339887, 0.4142135624, 0.7320508076, 0.3027756377,
                             0.5811388301, 0.7912878475, 0.6457513111, 0.2360679775};

class RangeDrawer {
 public:
  RangeDrawer(std::uint64_t seed, int variant)
      : random_(Random(seed).fork(range_stream)), variant_(variant) {}

  Value between(const Value& low, const Value& high) {
    if (low.is(Value::Kind::list)) {
      Value list = Value::list();
      for (std::size_t i = 0; i < low.items().size(); ++i) {
        list.push_back(between(low.at(i), high.at(i)));
      }
      return list;
    }
    if (low.number() == high.number()) return low;
    const double turns = random_.uniform() + variant_ * strides[count_++ % strides.size()];
    return std::lerp(low.number(), high.number(), turns - std::floor(turns));
  }

 private:
  Random random_;
  int variant_;
  std::size_t count_ = 0;
};

/// `table` is an array of tables whose items have `ranges`.
template <typename Item>
void draw_each(const KeyFacts& table, const std::vector<Item>& items, RangeDrawer& drawer,
               Value& drawn) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].ranges.is_null()) continue;
    Keys keys;
    table.describe(i, keys);
    for (const auto& [name, ends] : items[i].ranges.members()) {
      const Value value = drawer.between(ends.at(std::size_t{0}), ends.at(1));
      std::ranges::find(keys.all(), name, &KeyFacts::name)->set(value);
      drawn[fmt::format("{}.{}.{}", table.name, i, name)] = value;
    }
  }
}

}  // namespace

Value draw_variant(SimulationOptions& options, std::uint64_t recipe_seed, int variant) {
  const std::uint64_t seed = options.seed.value_or(recipe_seed);
  RangeDrawer drawer(seed, variant);
  Value drawn = Value::table();
  Keys keys;
  FractureLevel unused;
  motion_keys(keys, options, unused);
  for (const KeyFacts& table : keys.all()) {
    if (table.name == "force") draw_each(table, options.forces, drawer, drawn);
    if (table.name == "projectile") draw_each(table, options.projectiles, drawer, drawn);
  }

  // Small enough to be given as simulation.seed, and to survive JSON.
  if (variant > 0) options.seed = Random(seed).fork(variant_stream + variant).bits() >> 33;
  return drawn;
}

}  // namespace shatter
