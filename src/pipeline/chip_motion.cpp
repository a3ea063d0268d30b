#include "pipeline/chip_motion.h"

#include <algorithm>

#include "base/parallel.h"
#include "fracture/bonds.h"
#include "geometry/convex_hull.h"
#include "physics/chips/chip_flight.h"
#include "physics/endings.h"
#include "pipeline/craters.h"

namespace shatter {
namespace {

/// Per shard: its number among those that are not chips, or no_index.
std::vector<Index> host_numbers(const Fracture& fracture) {
  std::vector<Index> numbers;
  Index next = 0;
  for (const Shard& shard : fracture.shards) numbers.push_back(shard.chip ? no_index : next++);
  return numbers;
}

/// Gives each chip the number of the shard that it has most in common with. One that touches only
/// chips, as in a crater, takes theirs.
std::vector<Index> carriers_of(const Fracture& fracture, std::vector<Index> numbers) {
  for (bool spread = true; spread;) {
    spread = false;
    std::vector<Index> next = numbers;
    std::vector<double> widest(numbers.size());
    for (const Bond& bond : fracture.bonds) {
      for (const auto& [own, other] : {bond.shards, {bond.shards[1], bond.shards[0]}}) {
        if (numbers[own] != no_index || numbers[other] == no_index || bond.area <= widest[own])
          continue;
        widest[own] = bond.area;
        next[own] = numbers[other];
        spread = true;
      }
    }
    numbers = std::move(next);
  }
  std::ranges::replace(numbers, no_index, Index{0});
  return numbers;
}

std::vector<ChipStart> chip_starts(const Fracture& fracture, const std::vector<Index>& carriers) {
  std::vector<ChipStart> starts(fracture.shards.size());
  for (const Bond& bond : fracture.bonds) {
    for (const auto& [own, other] : {bond.shards, {bond.shards[1], bond.shards[0]}}) {
      std::vector<Index>& neighbours = starts[own].neighbours;
      if (fracture.shards[own].chip && carriers[own] != carriers[other] &&
          std::ranges::count(neighbours, carriers[other]) == 0) {
        neighbours.push_back(carriers[other]);
      }
    }
  }
  for (Index shard = 0; shard < starts.size(); ++shard) {
    starts[shard].shard = shard;
    starts[shard].host = carriers[shard];
  }
  std::erase_if(starts, [&](const ChipStart& start) { return !fracture.shards[start.shard].chip; });
  return starts;
}

/// Throws the chips of a crater back out in a cone, the small ones fastest, and returns the event.
Event aim_spray(const Crater& crater, int frame, const Fracture& fracture, Random random,
                std::vector<ChipStart>& starts) {
  constexpr double spray_speed = 5;  // m/s, for a chip a fifth as wide as the bowl's radius.
  Event event{.type = EventType::fracture, .at = crater.at};
  for (ChipStart& start : starts) {
    const MassProperties& mass = fracture.shards[start.shard].mass;
    if (start.thrown_at || distance(mass.centre, crater.bowl.at) > 1.3 * crater.bowl.radius)
      continue;
    const Vec3 offset = (mass.centre - crater.at) / crater.bowl.radius;
    const Vec3 sideways = offset - crater.normal * dot(offset, crater.normal);
    const double lightness =
        std::min(2.0, std::sqrt(crater.bowl.radius / 5 / std::cbrt(mass.volume)));
    const double speed = spray_speed * lightness * random.uniform(0.4, 1.2);
    start.thrown_at = frame;
    start.thrown_velocity =
        normalized(crater.normal + sideways * 0.9 + random.in_unit_ball() * 0.3) * speed;
    event.shards.push_back(start.shard);
    event.speed = std::max(event.speed, speed);
    event.impulse += speed * mass.volume * fracture.substance_of(start.shard).density;
  }
  return event;
}

/// Builds the tracks of all shards from those of the hosts.
struct TrackWidener {
  const Fracture& fracture;
  const Fracture& host_fracture;
  const Tracks& hosts;
  std::vector<Index> carriers;  ///< Per shard: itself or its host, among the hosts.
  std::vector<Index> shard_of;  ///< Per host.
  std::vector<int> loose_at;    ///< Per shard. The frame count, for a host.

  void add_hosts_and_owners(Tracks& tracks) const {
    tracks.owners.resize(tracks.poses.size());
    parallel_for(tracks.frame_count, [&](std::size_t index) {
      const auto frame = static_cast<int>(index);
      for (Index host = 0; host < hosts.shard_count; ++host) {
        tracks.poses[tracks.slot(frame, shard_of[host])] = hosts.pose(frame, host);
      }
      for (Index shard = 0; shard < tracks.shard_count; ++shard) {
        tracks.owners[tracks.slot(frame, shard)] =
            frame >= loose_at[shard] ? shard : shard_of[hosts.owner(frame, carriers[shard])];
      }
    });
  }

  void add_bond_frames(Tracks& tracks) const {
    tracks.break_frames.clear();
    tracks.yield_frames.clear();
    const std::vector<Bond>& known = host_fracture.bonds;
    for (const Bond& bond : fracture.bonds) {
      const auto [a, b] = bond.shards;
      const std::array pair{std::min(carriers[a], carriers[b]), std::max(carriers[a], carriers[b])};
      const auto found = std::ranges::lower_bound(known, pair, {}, &Bond::shards);
      const bool is_known = found != known.end() && found->shards == pair;
      const auto frame_in = [&](const std::vector<int>& frames) {
        return is_known ? frames[found - known.begin()] : hosts.frame_count;
      };
      tracks.break_frames.push_back(
          std::min({loose_at[a], loose_at[b], frame_in(hosts.break_frames)}));
      if (!hosts.yield_frames.empty()) tracks.yield_frames.push_back(frame_in(hosts.yield_frames));
    }
  }
};

void add_hulls(Motion& motion, const Fracture& fracture, const std::vector<Index>& numbers) {
  constexpr Index most_corners = 8;
  ShardHulls hosts = std::exchange(motion.hulls, ShardHulls(numbers.size()));
  parallel_blocks(numbers.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      motion.hulls[i] = numbers[i] != no_index
                            ? std::move(hosts[numbers[i]])
                            : std::vector{convex_hull(fracture.shards[i].piece.surface.positions,
                                                      0.02, most_corners)};
    }
  });
}

}  // namespace

Fracture without_chips(const Fracture& fracture) {
  const std::vector<Index> numbers = host_numbers(fracture);
  Fracture hosts = fracture;
  std::erase_if(hosts.shards, [](const Shard& shard) { return shard.chip; });
  for (Bond& bond : hosts.bonds) bond.shards = {numbers[bond.shards[0]], numbers[bond.shards[1]]};
  std::erase_if(hosts.bonds,
                [](const Bond& bond) { return std::ranges::max(bond.shards) == no_index; });
  hosts.cracks.resize(hosts.bonds.size());
  for (Shard& shard : hosts.shards) std::ranges::fill(shard.crack_of, no_index);
  return hosts;
}

void hold_still(Motion& motion, int frames) {
  Tracks& tracks = motion.tracks;
  const auto repeat_last = [&](auto& values, std::size_t stride) {
    if (values.empty()) return;
    const std::size_t known = values.size();
    values.resize(known + stride * frames);
    for (std::size_t i = known; i < values.size(); ++i) values[i] = values[i - stride];
  };
  repeat_last(tracks.poses, tracks.shard_count);
  repeat_last(tracks.owners, tracks.shard_count);
  repeat_last(tracks.scales, tracks.shard_count);
  for (std::vector<Prop>* props : {&motion.projectiles, &motion.colliders}) {
    for (Prop& prop : *props) {
      if (prop.path.size() > 1) repeat_last(prop.path, 1);
    }
  }
  const int before = std::exchange(tracks.frame_count, tracks.frame_count + frames);
  std::ranges::replace(tracks.break_frames, before, tracks.frame_count);
  std::ranges::replace(tracks.yield_frames, before, tracks.frame_count);
  if (!tracks.clips.empty()) tracks.clips.back().last_frame += frames;
}

SimulatedBreak with_chips(const SimulatedBreak& hosts, bool were_cut,
                          std::shared_ptr<const Fracture> chipped, const SimulationOptions& options,
                          const CutContext& context) {
  if (were_cut) {
    auto merged = std::make_shared<Fracture>(*hosts.fracture);
    std::ranges::copy_if(chipped->shards, std::back_inserter(merged->shards), &Shard::chip);
    find_bonds(*merged);
    chipped = std::move(merged);
  }
  const Fracture& fracture = *chipped;
  const std::vector<Index> numbers = host_numbers(fracture);
  TrackWidener widener{fracture, *hosts.fracture, hosts.motion.tracks,
                       carriers_of(fracture, numbers)};
  for (Index shard = 0; shard < numbers.size(); ++shard) {
    if (numbers[shard] != no_index) widener.shard_of.push_back(shard);
  }
  Motion motion = hosts.motion;
  Tracks& tracks = motion.tracks;
  for (Event& event : motion.events) {
    for (Index& shard : event.shards) shard = widener.shard_of[shard];
  }

  constexpr std::uint64_t flight_stream = 0x666c69676874;
  const Random random = Random(options.seed.value_or(context.seed)).fork(flight_stream);
  std::vector<ChipStart> starts = chip_starts(fracture, widener.carriers);
  std::vector<std::pair<int, Event>> sprays;
  for (const Crater& crater : find_craters(fracture, context)) {
    if (crater.projectile >= motion.projectiles.size()) continue;
    const double flight =
        std::min(crater.delay * options.fps / options.time_scale, 1.0 * tracks.frame_count);
    const int frame =
        std::max(1, motion.projectiles[crater.projectile].first_frame + static_cast<int>(flight));
    sprays.emplace_back(
        frame, aim_spray(crater, frame, fracture, random.fork(1).fork(crater.projectile), starts));
  }

  tracks.shard_count = count_of(fracture.shards);
  tracks.poses.assign(tracks.slot(tracks.frame_count, 0), {});
  tracks.scales.clear();
  const std::vector<int> loose_at =
      fly_chips(starts, fracture, hosts.motion, options, random.fork(0), tracks);
  widener.loose_at.assign(tracks.shard_count, tracks.frame_count);
  for (std::size_t i = 0; i < starts.size(); ++i) widener.loose_at[starts[i].shard] = loose_at[i];
  widener.add_hosts_and_owners(tracks);
  widener.add_bond_frames(tracks);
  add_hulls(motion, fracture, numbers);

  for (auto& spray : sprays) {
    Event& event = spray.second;
    std::erase_if(event.shards,
                  [&](Index shard) { return widener.loose_at[shard] != spray.first; });
    event.time = static_cast<double>(spray.first) / tracks.fps;
    if (event.shards.empty() || spray.first >= tracks.frame_count) continue;
    motion.events.insert(std::ranges::upper_bound(motion.events, event.time, {}, &Event::time),
                         event);
  }
  Warnings given_already;
  shrink_as_asked(tracks, fracture, options, given_already);
  motion.stragglers = find_stragglers(tracks);
  return {std::move(chipped), std::move(motion)};
}

}  // namespace shatter
