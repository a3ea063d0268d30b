#include "encode/blend_field.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.h"
#include "encode/blend_table.h"

namespace shatter {
namespace {

/// How far a shard of metal pulls on the surface, in lengths of itself. Past 1, a kink at one bond
/// is spread over the seams on each side of it. Along a bar, this reach spreads it most evenly.
constexpr double reach_in_shards = 1.4;

/// A point follows this many shards, unless more meet there. A skinned GLB holds no more.
constexpr std::size_t usual_influences = 4;

std::size_t place_of(Index shard, const std::vector<Influence>& sorted) {
  return std::ranges::lower_bound(sorted, shard, {}, &Influence::shard) - sorted.begin();
}

}  // namespace

BlendField::BlendField(const Fracture& fracture, std::vector<bool> bends)
    : fracture_(fracture),
      bends_(std::move(bends)),
      bonds_of_(fracture.shards.size(),
                [&](const auto& put) {
                  for (Index bond = 0; bond < fracture.bonds.size(); ++bond) {
                    for (const Index shard : fracture.bonds[bond].shards) put(shard, bond);
                  }
                }),
      reaches_(fracture.shards.size()),
      surfaces_(fracture.shards.size()) {
  find_reaches();
  std::vector<Box> boxes;
  for (Index shard = 0; shard < reaches_.size(); ++shard) {
    if (reaches_[shard] == 0) continue;
    pulling_.push_back(shard);
    boxes.push_back(
        bounds_of(fracture.shards[shard].piece.surface.positions).padded(reaches_[shard]));
  }
  tree_ = Bvh(boxes);
  parallel_for(pulling_.size(), [&](std::size_t i) {
    surfaces_[pulling_[i]].emplace(fracture.shards[pulling_[i]].piece.surface);
  });
}

template <typename Visit>
void BlendField::for_bonds_among(const std::vector<Influence>& influences,
                                 const Visit& visit) const {
  for (std::size_t from = 0; from < influences.size(); ++from) {
    for (const Index bond : bonds_of_[influences[from].shard]) {
      const auto [a, b] = fracture_.bonds[bond].shards;
      const Index other = a ^ b ^ influences[from].shard;
      const std::size_t to = place_of(other, influences);
      if (to < influences.size() && influences[to].shard == other) visit(bond, from, to);
    }
  }
}

/// The shards of a bent bond pull, and so do their neighbours of the same part. What merely clings
/// to them, as concrete to a bar, does not. What cracks as it yields, as glass does on its film,
/// pulls less far, and so folds along its cracks.
void BlendField::find_reaches() {
  const auto pull_across = [&](const Bond& bond) {
    const auto [a, b] = bond.shards;
    const double length = 2 * std::min(distance(fracture_.shards[a].mass.centre, bond.centre),
                                       distance(fracture_.shards[b].mass.centre, bond.centre));
    for (const Index shard : bond.shards) {
      const double reach =
          std::max(reach_in_shards * length * fracture_.substance_of(shard).residual, 1e-30);
      reaches_[shard] = reaches_[shard] > 0 ? std::min(reaches_[shard], reach) : reach;
    }
  };
  for (Index bond = 0; bond < fracture_.bonds.size(); ++bond) {
    if (bends_[bond]) pull_across(fracture_.bonds[bond]);
  }
  const std::vector<double> bent = reaches_;
  for (const Bond& bond : fracture_.bonds) {
    const auto [a, b] = bond.shards;
    if (bent[a] + bent[b] > 0 && fracture_.shards[a].part == fracture_.shards[b].part)
      pull_across(bond);
  }
}

/// The strongest first, and without the copies. A bar does not pull on the next one to it.
std::vector<BlendField::Pull> BlendField::pulls_on(const Vec3& point,
                                                   std::span<const Index> copies) const {
  std::vector<Pull> pulls;
  std::vector<Influence> near;
  tree_.near({point, point}, [&](Index item) {
    const Index shard = pulling_[item];
    if (std::ranges::binary_search(copies, shard)) return;
    if (const auto nearest = surfaces_[shard]->nearest(point, reaches_[shard])) {
      const double closeness = 1 - std::pow(nearest->distance / reaches_[shard], 2);
      pulls.push_back({closeness * closeness, shard});
      near.push_back({shard});
    }
  });
  for (const Index shard : copies) {
    if (reaches_[shard] > 0) near.push_back({shard, 1});
  }
  std::ranges::sort(near);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for_bonds_among(near, [&](Index, std::size_t from, std::size_t to) {
      if (near[from].weight <= near[to].weight) return;
      near[to].weight = 1;
      has_grown = true;
    });
  }
  std::erase_if(pulls,
                [&](const Pull& pull) { return near[place_of(pull.shard, near)].weight == 0; });
  std::ranges::sort(pulls, std::greater<>());
  return pulls;
}

/// A shard's middle counts as no farther off than the shard reaches.
void BlendField::add_arms(Blend& blend, const Vec3& point) const {
  std::vector<std::pair<Influence*, Vec3>> arms;
  Vec3 mean;
  for (Influence& influence : blend.influences) {
    const double reach = reaches_[influence.shard];
    if (reach == 0) continue;
    const Vec3 arm = fracture_.shards[influence.shard].mass.centre - point;
    arms.emplace_back(&influence, arm * (reach / std::max(length(arm), reach)));
    mean += arms.back().second;
  }
  double longest = 0;
  for (auto& [influence, arm] : arms) {
    arm -= mean / static_cast<double>(arms.size());
    longest = std::max(longest, length(arm));
  }
  std::frexp(longest / 127, &blend.arm_exponent);
  blend.arm_exponent = std::clamp(blend.arm_exponent, -arm_exponent_bias, arm_exponent_bias - 1);
  for (const auto& [influence, arm] : arms) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      influence->arm[axis] =
          static_cast<std::int8_t>(std::lround(std::ldexp(arm[axis], -blend.arm_exponent)));
    }
  }
}

Blend BlendField::at(const Vec3& point, std::span<const Index> copies) const {
  const auto pulling_copies = static_cast<std::size_t>(
      std::ranges::count_if(copies, [&](Index shard) { return reaches_[shard] > 0; }));
  if (pulling_copies == 0) return {};
  std::vector<Pull> pulls = pulls_on(point, copies);

  // Taking the first pull that is left out from all the others makes them fade out, not jump.
  const std::size_t room = usual_influences - std::min(pulling_copies, usual_influences);
  const double floor = pulls.size() > room ? std::min(pulls[room].strength, 0.99) : 0;
  pulls.resize(std::min(pulls.size(), room));
  Blend blend;
  for (const Index shard : copies)
    blend.influences.push_back({shard, reaches_[shard] > 0 ? Influence::full_weight : 1});
  for (const auto& [strength, shard] : pulls) {
    const auto weight = std::lround((strength - floor) / (1 - floor) * Influence::full_weight);
    if (weight > 0) blend.influences.push_back({shard, static_cast<int>(weight)});
  }
  std::ranges::sort(blend.influences);
  bool bends = false;
  for_bonds_among(blend.influences, [&](Index bond, auto, auto) { bends = bends || bends_[bond]; });
  if (!bends || blend.influences.size() > Blend::most_influences) return {};
  add_arms(blend, point);
  return blend;
}

Blend BlendField::joined_to(Index shard, Blend blend, const Tracks& tracks) const {
  std::vector<Influence>& all = blend.influences;
  std::vector<int> lasts(all.size(), -1);
  lasts[place_of(shard, all)] = tracks.frame_count;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for_bonds_among(all, [&](Index bond, std::size_t from, std::size_t to) {
      const int through = std::min(lasts[from], tracks.break_frames[bond]);
      if (through <= lasts[to]) return;
      all[to].bond = through < lasts[from] ? bond : all[from].bond;
      lasts[to] = through;
      has_grown = true;
    });
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (lasts[i] < 0) all[i].weight = 0;
  }
  std::erase_if(all, [](const Influence& influence) { return influence.weight == 0; });
  return blend;
}

}  // namespace shatter
