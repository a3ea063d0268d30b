#include "physics/collision/collisions.h"

#include <algorithm>

#include "base/parallel.h"

namespace shatter {
namespace {

/// A fat AABB lasts this many steps at the hull's present speed.
constexpr int fat_aabb_steps = 3;

/// With this many bodies that pass their own reach in a step, it lasts only one.
constexpr std::size_t least_in_a_spray = 200;

/// As a share of its gauge, how far a hull may stray from its fat AABB before those steps are up. A
/// pair that is missed meanwhile overlaps by no more than this.
constexpr double greatest_overshoot = 0.1;

/// Of a typical body's size. One that is struck towards a collider must be paired with it already.
constexpr double scenery_padding = 0.3;

constexpr std::size_t bodies_for_a_thread = 512;

// Threads find contacts a block of pairs or bodies at a time. Each batch of blocks is gathered
// before the next starts, so that few contacts are held twice.
constexpr std::size_t items_in_a_block = 512;
constexpr std::size_t blocks_in_a_batch = 64;

constexpr std::size_t prefetch_lead = 4;

Box swept(const Box& box, const Vec3& move) {
  return {box.min + min_each(move, {}), box.max + max_each(move, {})};
}

/// Empties `blocks` into `contacts`, from `first` on, and returns where they end.
std::size_t gather(std::span<std::vector<ContactPoint>> blocks, std::size_t first,
                   std::vector<ContactPoint>& contacts) {
  std::vector<std::size_t> starts{first};
  for (const auto& block : blocks) starts.push_back(starts.back() + block.size());
  contacts.resize(std::max(contacts.size(), starts.back()));
  parallel_blocks(blocks.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      std::ranges::copy(blocks[i], contacts.data() + starts[i]);
      blocks[i].clear();
    }
  });
  return starts.back();
}

}  // namespace

Index Collisions::add_hull(Hull hull) {
  motions_.push_back({.gauge = hull.gauge()});
  is_spared_.push_back(0);
  is_plate_.push_back(hull.flat_axis() != Vec3{} ? 1 : 0);
  has_plates_ = has_plates_ || is_plate_.back() != 0;
  hulls_.push_back(std::move(hull));
  body_of_.push_back(no_index);
  fat_aabbs_.push_back({.last_body = no_index});
  return count_of(hulls_) - 1;
}

void Collisions::attach(Index body, Index parent) {
  is_scenery_.resize(hulls_.size());
  for (const Index hull : (*bodies_)[body].hulls) {
    body_of_[hull] = body;
    is_scenery_[hull] = (*bodies_)[body].is_scenery ? 1 : 0;
  }
  follow(body);
  for (const Index hull : (*bodies_)[body].hulls) {
    if (fat_aabbs_[hull].box.empty()) refit_fat_aabb(hull, 0);
  }
  for (PlaneShape& plane : planes_) {
    plane.manifolds.resize(bodies_->size());
    if (parent != no_index) plane.manifolds[body] = plane.manifolds[parent].for_piece();
  }
  pairs_stale_ = true;
}

void Collisions::attach_mesh(Index body) {
  attach(body, no_index);
  std::vector<Box> boxes;
  for (const Index hull : (*bodies_)[body].hulls) {
    fat_aabbs_[hull].in_sweep = false;
    const Box box = hulls_[hull].bounds(to_matrix({}));
    boxes.push_back({box.min + hulls_[hull].centre(), box.max + hulls_[hull].centre()});
  }
  meshes_.push_back({body, Bvh(boxes)});
}

void Collisions::attach_plane(Index body, const Plane& at_rest) {
  const Index hull = (*bodies_)[body].hulls.front();
  body_of_[hull] = body;
  fat_aabbs_[hull].in_sweep = false;
  planes_.push_back({body, at_rest, std::vector<PlaneManifold>(bodies_->size())});
}

void Collisions::detach(Index body) {
  for (const Index hull : (*bodies_)[body].hulls) {
    if (body_of_[hull] == body) body_of_[hull] = no_index;
  }
  pairs_stale_ = true;
}

std::optional<Plane> Collisions::plane_of(Index body) const {
  const auto found = std::ranges::find(planes_, body, &PlaneShape::body);
  return found == planes_.end() ? std::nullopt : std::optional(half_space(*found).plane);
}

void Collisions::spare(std::vector<PairKey> pairs) {
  spared_ = std::move(pairs);
  std::ranges::sort(spared_);
  is_spared_.assign(hulls_.size(), 0);
  for (const PairKey key : spared_) is_spared_[pair_of(key)[0]] = is_spared_[pair_of(key)[1]] = 1;
}

void Collisions::follow(Index body_index) {
  const RigidBody& body = (*bodies_)[body_index];
  const double rate = length(body.spin);
  for (const Index hull : body.hulls) {
    HullMotion& motion = motions_[hull];
    motion.centre = body.to_world(hulls_[hull].centre());
    motion.velocity = body.velocity_at(motion.centre);
    if (is_plate_[hull] != 0) motion.flat_axis = body.turn * hulls_[hull].flat_axis();
    motion.spin_speed = rate * hulls_[hull].radius();
    motion.spin_travel = body.turned * hulls_[hull].radius();
  }
}

/// How far the hull may leave its fat AABB within `seconds`, as a share of its gauge.
double Collisions::overshoot(Index hull, double seconds) const {
  const HullMotion& motion = motions_[hull];
  const FatAabb& fat = fat_aabbs_[hull];
  const Box needed = swept({fat.shape.min + motion.centre, fat.shape.max + motion.centre},
                           motion.velocity * seconds);
  const Vec3 beyond = max_each(fat.box.min - needed.min, needed.max - fat.box.max);
  const double spin_travel = motion.spin_travel - fat.spin_travel + motion.spin_speed * seconds;
  return (beyond[max_axis(beyond)] + spin_travel) / motion.gauge + speculative_margin / 2;
}

void Collisions::refit_fat_aabb(Index hull, double seconds) {
  const HullMotion& motion = motions_[hull];
  FatAabb& fat = fat_aabbs_[hull];
  fat.shape = hulls_[hull].bounds((*bodies_)[body_of_[hull]].turn);
  fat.spin_travel = motion.spin_travel;
  // However far it turns, it stays within its radius of the centre.
  const double swing = std::min(motion.spin_speed * seconds, hulls_[hull].radius());
  fat.box = swept({fat.shape.min + motion.centre, fat.shape.max + motion.centre},
                  motion.velocity * seconds)
                .padded(swing + 2 * speculative_margin * motion.gauge);
  if (is_scenery_[hull] != 0) fat.box = fat.box.padded(scenery_padding * unit_);
}

void Collisions::add_mesh_pairs(const MeshShape& mesh, std::vector<PairKey>& keys) const {
  const RigidBody& body = (*bodies_)[mesh.body];
  const Mat3 to_rest = transposed(body.turn);
  double stray = scenery_padding * unit_;
  for (const Index hull : body.moves() ? std::span(body.hulls) : std::span<const Index>()) {
    stray =
        std::max(stray, length(fat_aabbs_[hull].box.extent() - fat_aabbs_[hull].shape.extent()));
  }
  for (Index hull = 0; hull < hulls_.size(); ++hull) {
    if (body_of_[hull] == no_index || (*bodies_)[body_of_[hull]].is_scenery) continue;
    const Box& box = fat_aabbs_[hull].box;
    const Vec3 centre = body.to_rest(box.centre());
    const Mat3 spread{
        {abs_each(to_rest.rows[0]), abs_each(to_rest.rows[1]), abs_each(to_rest.rows[2])}};
    const Vec3 half = spread * (box.extent() / 2);
    mesh.bvh.near(Box{centre - half, centre + half}.padded(stray), [&](Index item) {
      const Index triangle = body.hulls[item];
      if (fat_aabbs_[triangle].box.overlaps(box)) keys.push_back(pair_key(hull, triangle));
    });
  }
}

void Collisions::find_pairs() {
  std::vector<SweptBox> boxes;
  for (Index hull = 0; hull < hulls_.size(); ++hull) {
    const Index body = body_of_[hull];
    if (body == no_index || !fat_aabbs_[hull].in_sweep) continue;
    const Box& box = fat_aabbs_[hull].box;

    boxes.push_back({to_float(box.min - origin_), to_float(box.max - origin_), hull,
                     (*bodies_)[body].is_scenery ? no_index : body});
  }
  std::vector<PairKey> keys;
  keys.reserve(pairs_.size() + pairs_.size() / 4);
  find_overlaps(boxes, keys);
  for (const MeshShape& mesh : meshes_) add_mesh_pairs(mesh, keys);
  sort_pairs(keys, count_of(hulls_));

  match_pairs(keys);
  if (pairs_stale_) {
    for (Index hull = 0; hull < hulls_.size(); ++hull) fat_aabbs_[hull].last_body = body_of_[hull];
  }
  pairs_stale_ = false;
  steps_with_pairs_ = 0;
}

// In place, because in a spray the pairs take more memory than anything else.
void Collisions::match_pairs(std::span<const PairKey> keys) {
  auto key = keys.begin();
  std::size_t kept = 0;
  for (HullPair& pair : pairs_) {
    while (key != keys.end() && *key < pair.key()) ++key;
    if (key == keys.end() || *key != pair.key()) continue;
    if (&pair != &pairs_[kept]) pairs_[kept] = std::move(pair);
    ++kept;
  }
  while (pairs_.size() > kept) pairs_.pop_back();
  if (pairs_.capacity() < keys.size()) pairs_.reserve(keys.size() + keys.size() / 2);
  while (pairs_.size() < keys.size()) pairs_.emplace_back(keys.front(), false);

  // From the back, so that no pair is written over before it has moved.
  for (std::size_t end = keys.size(); end > kept; --end) {
    const PairKey wanted = keys[end - 1];
    if (kept > 0 && pairs_[kept - 1].key() == wanted) {
      pairs_[end - 1] = std::move(pairs_[--kept]);
      continue;
    }
    const Index a = fat_aabbs_[pair_of(wanted)[0]].last_body;
    const Index b = fat_aabbs_[pair_of(wanted)[1]].last_body;
    pairs_[end - 1] = HullPair(wanted, a == b || a == no_index || b == no_index);
  }
}

void Collisions::find_contacts(std::span<const Index> moving, const TimeStep& step,
                               std::vector<ContactPoint>& contacts) {
  const double seconds = step.seconds;
  // Bodies that have stopped since the last search still have the motion that they had then.
  for (Index hull = 0; hull < passes_.size(); ++hull) {
    const Index body = body_of_[hull];
    if (passes_[hull] == no_pass || body == no_index) continue;
    if (!(*bodies_)[body].moves() && (*bodies_)[body].hulls.front() == hull) follow(body);
  }
  passes_.assign(hulls_.size(), no_pass);

  std::vector<double> worsts(moving.size() / bodies_for_a_thread + 1, -infinity);
  parallel_blocks(moving.size(), bodies_for_a_thread, [&](std::size_t begin, std::size_t end) {
    double worst = -infinity;
    for (const Index body : moving.subspan(begin, end - begin)) {
      follow(body);
      for (const Index hull : (*bodies_)[body].hulls) {
        if (!fat_aabbs_[hull].box.empty()) worst = std::max(worst, overshoot(hull, seconds));
      }
    }
    worsts[begin / bodies_for_a_thread] = worst;
  });
  const double worst = std::ranges::max(worsts);
  ++steps_with_pairs_;
  if (pairs_stale_ || worst > (steps_with_pairs_ >= fat_aabb_steps ? 0 : greatest_overshoot)) {
    renew_pairs(moving, seconds);
  }
  if (has_plates_) find_decks();
  collide(moving, 0, step, contacts);
}

void Collisions::find_decks() {
  decks_.clear(hulls_.size());
  for (const HullPair& pair : pairs_) {
    const auto [a, b] = pair_of(pair.key());
    if ((is_plate_[a] & is_plate_[b]) != 0) decks_.note(side_of(a), side_of(b), pair.key());
  }
}

void Collisions::renew_pairs(std::span<const Index> moving, double seconds) {
  // In a spray of small, fast shards, boxes that last would each overlap hundreds of others.
  std::size_t racing = 0;
  for (const Index body : moving) {
    const RigidBody& own = (*bodies_)[body];
    racing += length(own.velocity) * seconds > own.reach ? 1 : 0;
  }
  const int steps = racing >= least_in_a_spray ? 1 : fat_aabb_steps;
  parallel_blocks(moving.size(), bodies_for_a_thread, [&](std::size_t begin, std::size_t end) {
    for (const Index body : moving.subspan(begin, end - begin)) {
      for (const Index hull : (*bodies_)[body].hulls) {
        if (hull + prefetch_lead < hulls_.size()) hulls_[hull + prefetch_lead].prefetch();
        if (!fat_aabbs_[hull].box.empty()) refit_fat_aabb(hull, steps * seconds);
      }
    }
  });
  find_pairs();
}

void Collisions::find_contacts_again(std::span<const Index> changed, const TimeStep& step,
                                     std::vector<ContactPoint>& contacts) {
  for (std::uint8_t& pass : passes_) pass = pass == no_pass ? no_pass : earlier_pass;
  for (const Index body : changed) follow(body);
  collide(changed, 0, step, contacts);
}

void Collisions::add_contacts(std::span<const Index> woken, const TimeStep& step,
                              std::vector<ContactPoint>& contacts) {
  if (!woken.empty()) collide(woken, 1, step, contacts);
}

void Collisions::collide_pairs(std::span<HullPair> pairs, std::uint8_t pass, const TimeStep& step,
                               std::vector<ContactPoint>& contacts) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    HullPair& pair = pairs[i];
    const auto [a, b] = pair_of(pair.key());
    if (std::min(passes_[a], passes_[b]) != pass) continue;
    const HullPair& coming = pairs[std::min(i + prefetch_lead, pairs.size() - 1)];
    coming.prefetch(hulls_[pair_of(coming.key())[0]], hulls_[pair_of(coming.key())[1]]);
    if ((is_spared_[a] & is_spared_[b]) != 0 && std::ranges::binary_search(spared_, pair.key())) {
      pair = HullPair(pair.key(), true);
      continue;
    }
    TimeStep own = step;
    if ((is_plate_[a] & is_plate_[b]) != 0) {
      if (decks_.has_plate_between(side_of(a), side_of(b), pair.key())) {
        pair.forget();
        continue;
      }
      own.leeway = leeway_in_deck(side_of(a), side_of(b), step.seconds);
    }
    if (pair.stays_apart(motions_[a], motions_[b], own)) continue;
    pair.find_contacts(side_of(a), side_of(b), own, contacts);
  }
}

void Collisions::collide(std::span<const Index> bodies, std::uint8_t pass, const TimeStep& step,
                         std::vector<ContactPoint>& contacts) {
  for (const Index body : bodies) {
    for (const Index hull : (*bodies_)[body].hulls) passes_[hull] = pass;
  }
  std::size_t count = pass == 0 ? 0 : contacts.size();
  // Calls `find(begin, end, found)` for blocks of `items`, and keeps what is found, in order.
  const auto collect = [&](std::size_t items, const auto& find) {
    constexpr std::size_t batch = blocks_in_a_batch * items_in_a_block;
    for (std::size_t first = 0; first < items; first += batch) {
      const std::size_t size = std::min(batch, items - first);
      const std::size_t used = (size - 1) / items_in_a_block + 1;
      block_contacts_.resize(std::max(block_contacts_.size(), used));
      parallel_blocks(size, items_in_a_block, [&](std::size_t begin, std::size_t end) {
        find(first + begin, first + end, block_contacts_[begin / items_in_a_block]);
      });
      count = gather(std::span(block_contacts_).first(used), count, contacts);
    }
  };
  collect(pairs_.size(), [&](std::size_t begin, std::size_t end, std::vector<ContactPoint>& found) {
    collide_pairs(std::span(pairs_).subspan(begin, end - begin), pass, step, found);
  });
  for (PlaneShape& plane : planes_) {
    const HalfSpace space = half_space(plane);
    collect(bodies.size(),
            [&](std::size_t begin, std::size_t end, std::vector<ContactPoint>& found) {
              for (const Index index : bodies.subspan(begin, end - begin)) {
                const RigidBody& body = (*bodies_)[index];
                if (body.state != BodyState::awake) continue;
                plane.manifolds[index].find_contacts(
                    body, index, space, motions_[body.hulls.front()].gauge, step.seconds, found);
              }
            });
  }
  contacts.resize(count);
}

HalfSpace Collisions::half_space(const PlaneShape& plane) const {
  const RigidBody& body = (*bodies_)[plane.body];
  const Vec3 point = body.to_world(plane.at_rest.normal * plane.at_rest.offset);
  return {plane_through(point, body.turn * plane.at_rest.normal), body, plane.body};
}

}  // namespace shatter
