#include "physics/chips/chip_flight.h"

#include <algorithm>

#include "base/parallel.h"
#include "physics/chips/obstacles.h"
#include "physics/forces/air.h"
#include "physics/world/body.h"

namespace shatter {
namespace {

constexpr double opening_share = 0.4;   ///< Of a chip's size: a crack this wide lets it go.
constexpr double shaking_speed = 3;     ///< m/s. Its host's speed changing by this does too.
constexpr double spring_share = 0.3;    ///< Of the crack's speed: the most that it springs off at.
constexpr double fastest_turn = 25;     ///< rad/s. Any faster, and it only flickers.
constexpr double settling_time = 0.05;  ///< s in which it topples onto its broadest face.
constexpr double longest_slide = 1;     ///< s against still things, after which it has lodged.
constexpr int most_contacts = 3;        ///< In a frame.

enum class ChipPhase : std::uint8_t { riding, flying, resting };

struct Particle {
  ChipPhase phase = ChipPhase::riding;
  Pose pose;
  Vec3 velocity, spin;
  Index support = no_index;  ///< The obstacle that it rests on, unless that is a plane.
  double sliding = 0;        ///< s

  std::vector<Vec3> corners;  ///< From its pivot.
  Vec3 base;                  ///< The normal of its broadest face...
  double height = 0;          ///< ...and how far its pivot is from that.
  double reach = 0;           ///< To its farthest corner.
  double size = 0, area_over_mass = 0;

  /// How far it reaches against `normal`.
  [[nodiscard]] double depth_along(const Vec3& normal) const {
    const Vec3 down = rotate(inverse(pose.rotation), -normal);
    double depth = 0;
    for (const Vec3& corner : corners) depth = std::max(depth, dot(corner, down));
    return depth;
  }
};

Particle particle_of(const Shard& shard, double density) {
  const Surface& surface = shard.piece.surface;
  Particle chip{.pose = {shard.mass.centre, {}}, .size = std::cbrt(shard.mass.volume)};
  Vec3 broadest;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const Vec3 area = surface.area_vector(t);
    if (length_squared(area) > length_squared(broadest)) broadest = area;
    chip.area_over_mass += length(area) / 4 / (density * shard.mass.volume);
  }
  chip.base = normalized(broadest);
  for (const Vec3& position : surface.positions) {
    chip.corners.push_back(position - shard.mass.centre);
    chip.height = std::max(chip.height, dot(chip.corners.back(), chip.base));
    chip.reach = std::max(chip.reach, length(chip.corners.back()));
  }
  return chip;
}

class ChipMover {
 public:
  ChipMover(const Fracture& fracture, const Motion& hosts, const SimulationOptions& options)
      : fracture_(fracture),
        hosts_(hosts.tracks),
        options_(options),
        obstacles_(hosts, options),
        seconds_(options.time_scale / options.fps) {}

  void go_to(int frame) {
    frame_ = frame;
    obstacles_.go_to(frame);
  }

  void move(const ChipStart& start, Particle& chip, Random random) const {
    if (chip.phase == ChipPhase::riding && !lets_go(start, chip, random)) {
      chip.pose = pose_of_part(hosts_.pose(frame_, start.host), hosts_.pose(0, start.host).position,
                               fracture_.shards[start.shard].mass.centre);
      return;
    }
    if (chip.phase == ChipPhase::resting &&
        (chip.support == no_index || !obstacles_.has_moved(chip.support))) {
      return;
    }
    chip.phase = ChipPhase::flying;
    fly(chip, fracture_.substance_of(start.shard));
  }

 private:
  /// Where a chip would be if it were part of `shard`.
  [[nodiscard]] Vec3 carried(const ChipStart& start, Index shard, int frame) const {
    return place(hosts_.pose(std::max(frame, 0), shard), hosts_.pose(0, shard).position,
                 fracture_.shards[start.shard].mass.centre);
  }

  /// Sets the chip on its way if it is to leave its host in this frame.
  bool lets_go(const ChipStart& start, Particle& chip, Random& random) const {
    const Vec3 now = carried(start, start.host, frame_), before = chip.pose.position;
    const Vec3 velocity = (now - before) / seconds_;
    double violence = -1;
    for (const Index other : start.neighbours) {
      if (hosts_.owner(frame_, other) == hosts_.owner(frame_, start.host)) continue;
      const Vec3 gap = carried(start, other, frame_) - now;
      if (length(gap) < opening_share * chip.size) continue;
      violence =
          std::max(violence, distance(gap, carried(start, other, frame_ - 1) - before) / seconds_);
    }
    const Vec3 earlier = (before - carried(start, start.host, frame_ - 2)) / seconds_;
    const double jolt = length(velocity - earlier - options_.gravity * seconds_);
    if (start.neighbours.empty() && frame_ > 1 && jolt > shaking_speed) violence = jolt;

    const bool is_in_place =
        distance(before, fracture_.shards[start.shard].mass.centre) < 4 * chip.size;
    const bool is_thrown = start.thrown_at == frame_ && is_in_place;
    if (violence < 0 && !is_thrown) return false;
    const Vec3 outward = normalized(before - hosts_.pose(frame_ - 1, start.host).position);
    const double least = std::sqrt(length(options_.gravity) * chip.size);
    const Vec3 spring = is_thrown ? start.thrown_velocity
                                  : (outward + random.in_unit_ball() * 0.6) *
                                        (least + spring_share * violence * random.uniform());
    chip.velocity = velocity + spring;
    chip.spin = random.in_unit_ball() * std::min(fastest_turn, length(spring) / chip.size);
    return true;
  }

  /// Bounces off, or slides along, a face that moves at `carrying`.
  void rebound(Particle& chip, const Vec3& normal, const Vec3& carrying,
               const Substance& substance) const {
    const Vec3 relative = chip.velocity - carrying;
    const double approach = -dot(relative, normal);
    if (approach <= 0) return;
    const bool bounces = approach > 4 * length(options_.gravity) * seconds_;
    // Small things skip more than large ones do.
    const double kept = bounces ? std::min(1.0, 2 * substance.restitution) : 0;
    const Vec3 slip = relative + normal * approach;
    const double braking = substance.friction * approach * (1 + kept);
    const Vec3 left = length(slip) > braking ? slip * (1 - braking / length(slip)) : Vec3{};
    chip.velocity = carrying + left + normal * (approach * kept);
    const Vec3 rolling = cross(normal, left) / chip.size;
    chip.spin =
        bounces ? normalized(rolling, {}) * std::min(fastest_turn, length(rolling)) : Vec3{};
  }

  /// Lifts the chip's lowest corner onto each plane, and returns the normal of one that it meets.
  std::optional<Vec3> clear_planes(Particle& chip, const Vec3& from) const {
    std::optional<Vec3> met;
    for (const Plane& plane : obstacles_.planes()) {
      const double height = plane.height_of(chip.pose.position);
      if (plane.height_of(from) < -chip.size && height < 0) continue;  // It began behind it.
      const double depth = chip.depth_along(plane.normal);
      if (depth <= height) continue;
      chip.pose.position += plane.normal * (depth - height);
      met = plane.normal;
    }
    return met;
  }

  /// The same for the collider under it, where a sweep has seen only a ball.
  std::optional<ChipContact> clear_floor(Particle& chip) const {
    const auto floor =
        obstacles_.floor_under(chip.pose.position, normalized(options_.gravity), 2 * chip.reach);
    if (!floor) return std::nullopt;
    const double lacking =
        chip.depth_along(floor->normal) - dot(chip.pose.position - floor->at, floor->normal);
    if (lacking <= 0) return std::nullopt;
    chip.pose.position += floor->normal * lacking;
    return floor;
  }

  void fly(Particle& chip, const Substance& substance) const {
    const Vec3 from = chip.pose.position, fall = options_.gravity * seconds_;
    chip.velocity = slowed_by_air(chip.velocity + fall, chip.area_over_mass, seconds_, options_);
    chip.pose.position += (chip.velocity - fall / 2) * seconds_;
    const double angle = length(chip.spin) * seconds_;
    chip.pose.rotation =
        normalized(rotation_about(normalized(chip.spin), angle) * chip.pose.rotation);

    std::optional<Vec3> floor;
    Index support = no_index;
    for (int i = 0; i <= most_contacts; ++i) {
      // Colliders have the last word, so that no shard presses a chip through a floor.
      const auto contact =
          obstacles_.sweep(from, chip.pose.position, chip.height, i < most_contacts);
      if (!contact) break;
      chip.pose.position = contact->at;
      rebound(chip, contact->normal, contact->shift / seconds_, substance);
      floor = contact->normal;
      support = contact->obstacle;
    }
    if (const std::optional<ChipContact> under = clear_floor(chip)) {
      rebound(chip, under->normal, under->shift / seconds_, substance);
      floor = under->normal;
      support = under->obstacle;
    }
    if (const std::optional<Vec3> normal = clear_planes(chip, from)) {
      rebound(chip, *normal, {}, substance);
      floor = normal;
      support = no_index;
    }
    if (!floor) return;
    settle(chip, *floor, support, from);
    // In a crease, the way along one face leads through the next.
    const auto crease = obstacles_.sweep(from, chip.pose.position, 0, false);
    if (!crease || crease->share <= 0) return;
    chip.pose.position = from + crease->shift;
    chip.velocity = crease->shift / seconds_;
    chip.spin = {};
  }

  void settle(Particle& chip, const Vec3& floor, Index support, const Vec3& from) const {
    const bool is_still = support == no_index || !obstacles_.has_moved(support);
    chip.sliding = is_still ? chip.sliding + seconds_ : 0;
    const bool is_slow = length(chip.velocity) <= 2 * length(options_.gravity) * seconds_;
    if (chip.spin != Vec3{} && !is_slow) return;
    const Vec3 base = rotate(chip.pose.rotation, chip.base);
    const bool lies_flat = dot(base, floor) < -0.995;
    const Quat toppling =
        nlerp({}, rotation_between(base, -floor), -std::expm1(-seconds_ / settling_time));
    chip.pose.rotation = normalized(toppling * chip.pose.rotation);
    const bool rests = is_still && is_slow &&
                       ((lies_flat && chip.velocity == Vec3{}) || chip.sliding > longest_slide);
    // It is pressed into a plane, to be lifted exactly onto its new lowest corner.
    if (support == no_index)
      chip.pose.position -=
          floor *
          (chip.height / 4 + distance(base, rotate(chip.pose.rotation, chip.base)) * 8 * chip.size);
    clear_floor(chip);
    clear_planes(chip, from);
    if (!rests) return;
    chip.phase = ChipPhase::resting;
    chip.support = support;
    chip.velocity = chip.spin = {};
  }

  const Fracture& fracture_;
  const Tracks& hosts_;
  const SimulationOptions& options_;
  Obstacles obstacles_;
  double seconds_;  ///< Of a frame.
  int frame_ = 0;
};

}  // namespace

std::vector<int> fly_chips(std::span<const ChipStart> chips, const Fracture& fracture,
                           const Motion& hosts, const SimulationOptions& options,
                           const Random& random, Tracks& tracks) {
  std::vector<Particle> particles;
  for (const ChipStart& start : chips) {
    particles.push_back(
        particle_of(fracture.shards[start.shard], fracture.substance_of(start.shard).density));
    tracks.poses[start.shard] = particles.back().pose;
  }
  std::vector<int> loose_at(chips.size(), tracks.frame_count);
  ChipMover mover(fracture, hosts, options);
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    mover.go_to(frame);
    parallel_blocks(chips.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        mover.move(chips[i], particles[i], random.fork(i));
        tracks.poses[tracks.slot(frame, chips[i].shard)] = particles[i].pose;
        if (particles[i].phase != ChipPhase::riding) loose_at[i] = std::min(loose_at[i], frame);
      }
    });
  }
  return loose_at;
}

}  // namespace shatter
