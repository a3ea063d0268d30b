#include <algorithm>

#include "base/parallel.h"
#include "geometry/search/bvh.h"
#include "physics/collision/collision_shape.h"
#include "physics/collision/face_contact.h"

namespace shatter {
namespace {

/// A shard whose hulls hold less than this many times its volume is near enough to convex.
constexpr double hollow_ratio = 1.1;

/// Hulls that overlap by this share of the thinner one would let their shards slip apart.
constexpr double deep_overlap = 0.15;

// Fine shapes share these hulls. Where there are many, none is looked at closely.
constexpr std::size_t all_fine_hulls = 1500;
constexpr std::size_t most_fine_hulls = 48;
constexpr std::size_t fewest_fine_hulls = 8;

/// By Euler's formula, for a surface that is closed and in one piece.
bool has_hole(const Surface& closed) {
  return 2 * closed.positions.size() < closed.triangles.size() + 4;
}

bool overlaps_deeply(const Hull& a, const Hull& b) {
  const HullPairView view{a, b, to_matrix({}), b.centre() - a.centre()};
  SimplexCache cache;
  return separation(view, 0, cache).distance <
         -deep_overlap * std::min(a.thickness(), b.thickness());
}

std::vector<Hull> hulls_of(const CollisionShape& shape) {
  std::vector<Hull> hulls;
  hulls.reserve(shape.hulls.size());
  for (const Surface& convex : shape.hulls) hulls.push_back(Hull::filling(convex));
  return hulls;
}

/// Whether any of `others` passes through the film that the middle of a ring would span.
bool threads(std::span<const Hull> others, std::span<const Hull> ring) {
  std::vector<Vec3> middle;
  for (const Hull& hull : ring) middle.push_back(hull.centre());
  const Hull film(middle, 0);
  return std::ranges::any_of(others, [&](const Hull& other) {
    SimplexCache cache;
    return separation({film, other, to_matrix({}), other.centre() - film.centre()}, 0, cache)
               .distance <= 0;
  });
}

double median_thickness(std::span<const Hull> hulls) {
  std::vector<double> all;
  for (const Hull& hull : hulls) all.push_back(hull.thickness());
  std::ranges::sort(all);
  return all[all.size() / 2];
}

}  // namespace

std::vector<CollisionShape> collision_shapes(const Fracture& fracture,
                                             std::span<const Index> shards,
                                             const TypicalShard& typical) {
  const double shell = fracture.solid->shell_thickness;
  std::vector<CollisionShape> shapes(shards.size());
  std::vector<char> is_hollow(shards.size());
  std::vector<Box> boxes(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    const Shard& shard = fracture.shards[shards[i]];
    shapes[i] = collision_shape(shard, typical, shell);
    boxes[i] = bounds_of(shapes[i].outline);
    double volume = 0;
    for (const Surface& hull : shapes[i].hulls) volume += volume_of(hull);
    is_hollow[i] = shell == 0 && volume > hollow_ratio * shard.mass.volume ? 1 : 0;
  });
  if (std::ranges::count(is_hollow, 1) == 0) return shapes;

  std::vector<std::vector<Hull>> hulls(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) { hulls[i] = hulls_of(shapes[i]); });
  const Bvh bvh(boxes);
  std::vector<char> is_fine(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    if (is_hollow[i] == 0) return;
    bool fine = has_hole(fracture.shards[shards[i]].collision_surface());
    bvh.near(boxes[i], [&](Index other) {
      if (other == i || !boxes[i].overlaps(boxes[other])) return;
      for (const Hull& own : hulls[i]) {
        for (const Hull& theirs : hulls[other]) fine = fine || overlaps_deeply(own, theirs);
      }
    });
    is_fine[i] = fine ? 1 : 0;
  });

  const auto count = static_cast<std::size_t>(std::ranges::count(is_fine, 1));
  const std::size_t each =
      std::min(all_fine_hulls / std::max<std::size_t>(count, 1), most_fine_hulls);
  parallel_for(each < fewest_fine_hulls ? 0 : shards.size(), [&](std::size_t i) {
    if (is_fine[i] == 0) return;
    shapes[i] = collision_shape(fracture.shards[shards[i]], typical, shell, each);
    hulls[i] = hulls_of(shapes[i]);
  });
  parallel_for(shards.size(), [&](std::size_t i) {
    if (is_fine[i] == 0 || hulls[i].size() < 3 ||
        !has_hole(fracture.shards[shards[i]].collision_surface()))
      return;
    bvh.near(boxes[i], [&](Index other) {
      if (other != i && boxes[i].overlaps(boxes[other]) && threads(hulls[other], hulls[i])) {
        shapes[i].wire = median_thickness(hulls[i]);
      }
    });
  });
  return shapes;
}

}  // namespace shatter
