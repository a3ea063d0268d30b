// The numbers here are fitted to measured bakes. The `runaways` benchmark holds the memory to them.

#include "jobs/budget/estimate.h"

#include <algorithm>

#include "geometry/search/bvh.h"
#include "jobs/product.h"
#include "physics/collision/collision_shape.h"
#include "platform/processes.h"

namespace shatter {
namespace {

constexpr double bytes_at_start = 14e6;
constexpr double bytes_a_triangle = 380;
constexpr double bytes_a_shard = 14e3;
constexpr double bytes_a_near_pair = 170;
constexpr double bytes_a_pose = 80;
constexpr double bytes_a_written_pose = 350;

/// A shard that is cut in motion has the triangles of a Voronoi cell, and starts in a dense spray.
constexpr double triangles_a_new_shard = 44;
constexpr double pairs_a_new_shard = 30;

/// For a few steps it has dozens of contacts too, each with its rows in the solver.
constexpr double bytes_a_shard_in_a_spray = 15e3;

constexpr double seconds_a_shard_step = 6e-6;
constexpr double seconds_a_pair_step = 0.3e-6;

/// Shards take about this long to tumble out of the order that they were cut in.
constexpr double seconds_to_tumble = 1;

/// How many pairs of shards have boxes that overlap once they tumble. For lumps that is a few each,
/// but each of a stack of slices reaches all the others.
double near_pairs(const std::vector<Shard>& shards) {
  constexpr std::size_t most_samples = 200;
  std::vector<Box> boxes;
  for (const Shard& shard : shards) {
    // From the inertia, the two longer sides of a box like it, whichever way it is turned.
    const Mat3& inertia = shard.mass.inertia;
    const Mat3 spread = diagonal_matrix(Vec3{1, 1, 1} * (trace(inertia) / 2)) - inertia;
    const double minors = (trace(spread) * trace(spread) - trace(spread * spread)) / 2;
    const double width = std::sqrt(12 * std::sqrt(std::max(minors, 0.0)) / shard.mass.volume);
    boxes.push_back(Box{shard.mass.centre, shard.mass.centre}.padded(width / 2));
  }
  const Bvh bvh(boxes);
  double found = 0;
  double sampled = 0;
  for (std::size_t i = 0; i < boxes.size(); i += 1 + boxes.size() / most_samples, ++sampled) {
    bvh.near(boxes[i], [&](Index j) { found += j != i && boxes[j].overlaps(boxes[i]) ? 1 : 0; });
  }
  return found / sampled * static_cast<double>(boxes.size()) / 2;
}

/// Small shards take short steps, as in the simulator.
double step_count(const SimulationOptions& options, double shard_size, int frames) {
  const double frame = options.time_scale / options.fps;
  const double step = std::min(1.0 / 120, std::sqrt(0.008 * shard_size / 9.81));
  return frames * std::max<double>(options.substeps.value_or(1), frame / step);
}

}  // namespace

BakeCost estimate_cost(const Recipe& recipe, const Fracture& fracture, std::size_t shard_count,
                       int frames, double texture_bytes) {
  const SimulationOptions& options = recipe.simulation;
  const auto shards = static_cast<double>(shard_count);
  const double added = shards - static_cast<double>(fracture.shards.size());
  const double triangles =
      static_cast<double>(triangle_count(fracture)) + triangles_a_new_shard * added;
  const double tumbled =
      std::min(1.0, frames * options.time_scale / options.fps / seconds_to_tumble);
  const double pairs = tumbled * near_pairs(fracture.shards) + pairs_a_new_shard * added;
  const bool writes_poses = std::ranges::count(recipe.outputs.emit, "transforms") > 0;
  const double variants = options.variants.value_or(1);

  BakeCost cost;
  cost.bytes = bytes_at_start + bytes_a_triangle * triangles + bytes_a_shard * shards +
               bytes_a_near_pair * pairs + bytes_a_shard_in_a_spray * added +
               (3 + variants) * texture_bytes +
               (writes_poses ? bytes_a_written_pose : bytes_a_pose) * shards * frames;
  // Reading, repair and stress may have needed more than that, and they have just been done.
  cost.bytes = std::max(cost.bytes, peak_memory());

  // Blows cut a small part of the model very fine, and its pieces fly fast.
  constexpr double steps_in_a_spray = 2;
  const double size = typical_shard(fracture.shards).size / std::cbrt(1 + added);
  cost.seconds = variants * step_count(options, size, frames) *
                 (seconds_a_shard_step * shards + seconds_a_pair_step * pairs) *
                 (added > 0 ? steps_in_a_spray : 1);
  return cost;
}

}  // namespace shatter
