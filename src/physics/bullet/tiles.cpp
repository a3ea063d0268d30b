#include "physics/bullet/tiles.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/groups.h"
#include "base/parallel.h"

namespace shatter {
namespace {

/// With fewer, a sweep over a tile takes hardly longer than handing it to a thread.
constexpr std::size_t contacts_in_a_tile = 2048;
constexpr int greatest_depth = 4;

/// Halves `members` across their widest extent, `depth` times over.
void assign_tiles(std::span<const Vec3> places, std::span<Index> members, int depth, Index tile,
                  std::vector<Index>& tile_of) {
  if (depth == 0) {
    for (const Index member : members) tile_of[member] = tile;
    return;
  }
  Box box;
  for (const Index member : members) box.add(places[member]);
  const std::size_t axis = max_axis(box.extent());
  const std::span<Index> upper = members.subspan(members.size() / 2);
  std::ranges::nth_element(members, upper.begin(), {},
                           [&](Index member) { return std::pair(places[member][axis], member); });
  assign_tiles(places, members.first(members.size() / 2), depth - 1, 2 * tile, tile_of);
  assign_tiles(places, upper, depth - 1, 2 * tile + 1, tile_of);
}

}  // namespace

bool Tiles::are_worthwhile(std::size_t contacts) { return contacts >= 2 * contacts_in_a_tile; }

// Tiles are numbered as in a heap: 1 is the whole, and the halves of t are 2 t and 2 t + 1.
Tiles::Tiles(std::span<const Vec3> places, const std::function<Index(Index)>& place_of,
             std::span<ContactPoint*> contacts)
    : count_(contacts.size()) {
  while (depth_ < greatest_depth && are_worthwhile(count_ >> depth_)) ++depth_;
  std::vector<Index> members(places.size()), tile_of(places.size());
  std::iota(members.begin(), members.end(), Index{0});
  assign_tiles(places, members, depth_, 1, tile_of);

  std::vector<Index> tiles;
  tiles.reserve(count_);
  for (const ContactPoint* contact : contacts) {
    const Index a = place_of(contact->bodies[0]), b = place_of(contact->bodies[1]);
    const Index first = tile_of[a == no_index ? b : a], second = tile_of[b == no_index ? a : b];
    tiles.push_back(first >> std::bit_width(first ^ second));
  }
  const Grouped<ContactPoint*> sorted(std::size_t{2} << depth_, [&](const auto& put) {
    for (std::size_t i = 0; i < count_; ++i) put(tiles[i], contacts[i]);
  });
  std::ranges::copy(sorted.items(), contacts.begin());
  starts_ = {0};
  for (std::size_t tile = 0; tile < sorted.group_count(); ++tile) {
    starts_.push_back(starts_.back() + sorted[tile].size());
  }
}

float Tiles::greatest_of_several(const std::function<float(std::size_t, std::size_t)>& work) const {
  std::array<float, std::size_t{2} << greatest_depth> results{};
  for (int level = depth_; level >= 0; --level) {
    const std::size_t first = std::size_t{1} << level;
    parallel_for(first, [&](std::size_t i) {
      results[first + i] = work(starts_[first + i], starts_[first + i + 1]);
    });
  }
  return std::ranges::max(results);
}

}  // namespace shatter
