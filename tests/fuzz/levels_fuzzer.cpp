// Feeds the cutter and the booleans each other's results, as levels of fracture do: unites boxes on
// a coarse lattice, and cuts the shards again and again by cells that may be rough or partial.
// Each box takes three bytes, and each level four.

#include "cut/boolean/unite.h"
#include "fracture/fracture.h"
#include "fuzzing.h"
#include "geometry/shapes.h"
#include "pattern/pattern.h"
#include "pattern/rough/roughen.h"

namespace shatter {
namespace {

using Bytes = std::span<const std::uint8_t>;

Surface lattice_boxes(Bytes bytes) {
  Surface surface;
  for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
    Box box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.min[axis] = bytes[axis] % 4 / 4.0;
      box.max[axis] = box.min[axis] + (1 + bytes[axis] / 4 % 4) / 4.0;
    }
    append(surface, box_surface(box));
  }
  const Union united = unite(surface);
  fuzzing::require(united.outcome != Union::Outcome::failed);
  return united.outcome == Union::Outcome::united ? united.piece.surface : surface;
}

void cut_one_shard(Fracture& fracture, Bytes bytes, int level) {
  constexpr std::array patterns{Pattern::voronoi, Pattern::slices, Pattern::brick, Pattern::radial};
  const Index shard = bytes[0] % count_of(fracture.shards);
  const Surface& surface = fracture.shards[shard].piece.surface;
  Random random(bytes[1]);
  PatternOptions options;
  options.pattern = patterns.at(bytes[2] % 4);
  options.shards = 2 + bytes[2] / 4 % 6;
  if (bytes[3] % 2 == 1) {
    const Box bounds = bounds_of(surface.positions);
    options.within = Zone{.sphere = Sphere{random.in_box(bounds), bounds.size() / 2}};
  }
  const PatternTarget target{surface, bounds_of(fracture.solid->mesh.surface.positions)};
  Warnings warnings;
  Regions regions = make_regions(options, target, random, warnings);
  if (bytes[3] / 2 % 2 == 1) {
    regions = roughen(std::move(regions), {.max_triangles = 200}, target, random, warnings);
  }
  if (regions.items.empty()) return;
  const double min_volume = bytes[3] / 4 % 4 == 0 ? fracture.shards[shard].mass.volume / 10 : 0;
  cut_shards(fracture, std::array{ShardCut{shard, std::move(regions), min_volume}}, level);
}

}  // namespace
}  // namespace shatter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  constexpr std::size_t box_bytes = 9;
  if (size < box_bytes + 4 || size > box_bytes + 16) return 0;
  const Bytes bytes(data, size);
  Fracture fracture = unbroken({{lattice_boxes(bytes.first(box_bytes))}});
  const double whole = fracture.shards[0].mass.volume;
  for (std::size_t at = box_bytes; at + 4 <= size; at += 4) {
    try {
      cut_one_shard(fracture, bytes.subspan(at, 4), static_cast<int>(at - box_bytes) / 4);
    } catch (const Error& error) {
      fuzzing::require(error.kind() == ErrorKind::request);
    }
  }
  double volume = 0;
  for (const Shard& shard : fracture.shards) {
    fuzzing::require(shard.mass.volume > 0 && is_closed(shard.piece.surface) &&
                     is_closed(shard.collision_surface()));
    volume += shard.mass.volume;
  }
  fuzzing::require(std::abs(volume / whole - 1) < 1e-5);
  return 0;
}
