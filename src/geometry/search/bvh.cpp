#include "geometry/search/bvh.h"

#include <algorithm>

#include "base/groups.h"

namespace shatter {
namespace {

constexpr Index leaf_size = 4;
constexpr int bits_per_axis = 21;

struct CodedItem {
  std::uint64_t code = 0;
  Index item = 0;
};

/// Puts two zero bits after each of the lowest 21.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits = (bits | bits << 32) & 0x001f00000000ffff;
  bits = (bits | bits << 16) & 0x001f0000ff0000ff;
  bits = (bits | bits << 8) & 0x100f00f00f00f00f;
  bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
  return (bits | bits << 2) & 0x1249249249249249;
}

/// Sorts by code, keeping ties in order: a radix sort on the top bits, then each run by itself.
void sort_by_code(std::vector<CodedItem>& items) {
  constexpr int digit_bits = 11;
  constexpr int lowest = 3 * bits_per_axis - 3 * digit_bits;
  const auto before = [](const CodedItem& a, const CodedItem& b) {
    return a.code != b.code ? a.code < b.code : a.item < b.item;
  };
  if (items.size() < 512) return std::sort(items.begin(), items.end(), before);

  for (int shift = lowest; shift < 3 * bits_per_axis; shift += digit_bits) {
    items = sorted_by_key(items, 1 << digit_bits, [=](const CodedItem& item) {
      return (item.code >> shift) % (1 << digit_bits);
    });
  }
  for (auto run = items.begin(); run != items.end();) {
    auto end = run + 1;
    while (end != items.end() && end->code >> lowest == run->code >> lowest) ++end;
    if (end - run > 1) std::sort(run, end, before);
    run = end;
  }
}

/// The boxes in the order of their centres along a Morton curve.
std::vector<CodedItem> along_curve(std::span<const Box> boxes) {
  Box centres;
  for (const Box& box : boxes) {
    if (is_finite(box.centre())) centres.add(box.centre());
  }
  const double scale = centres.size() > 0 ? ((1 << bits_per_axis) - 1) / centres.size() : 0;
  std::vector<CodedItem> items(boxes.size());
  for (Index i = 0; i < boxes.size(); ++i) {
    items[i].item = i;
    const Vec3 cell = (boxes[i].centre() - centres.min) * scale;
    if (!is_finite(cell)) continue;
    items[i].code = spread_bits(static_cast<Index>(cell.x)) << 2 |
                    spread_bits(static_cast<Index>(cell.y)) << 1 |
                    spread_bits(static_cast<Index>(cell.z));
  }
  sort_by_code(items);
  return items;
}

/// Splits where the highest bit of the code changes, so the depth stays under 63 + 32.
void build_nodes(std::span<const Box> boxes, std::span<const CodedItem> items, Index begin,
                 Index end, std::vector<Bvh::Node>& nodes) {
  const std::size_t at = nodes.size();
  nodes.push_back({{}, begin, end});
  if (end - begin <= leaf_size) {
    for (Index i = begin; i < end; ++i) nodes[at].box.add(boxes[items[i].item]);
    return;
  }
  Index middle = (begin + end) / 2;
  if (const std::uint64_t differing = items[begin].code ^ items[end - 1].code; differing != 0) {
    const std::uint64_t bit = std::uint64_t{1} << (63 - __builtin_clzll(differing));
    middle = static_cast<Index>(
        std::partition_point(items.begin() + begin, items.begin() + end,
                             [=](const CodedItem& item) { return (item.code & bit) == 0; }) -
        items.begin());
  }
  build_nodes(boxes, items, begin, middle, nodes);
  nodes[at].second_child = count_of(nodes);
  build_nodes(boxes, items, middle, end, nodes);
  nodes[at].box = nodes[at + 1].box;
  nodes[at].box.add(nodes[nodes[at].second_child].box);
}

std::vector<Box> boxes_of_triangles(const Surface& surface) {
  std::vector<Box> boxes(surface.triangles.size());
  for (std::size_t t = 0; t < boxes.size(); ++t) boxes[t] = bounds_of(surface.corners(t));
  return boxes;
}

}  // namespace

Bvh::Bvh(std::span<const Box> boxes) {
  if (boxes.empty()) return;
  const std::vector<CodedItem> coded = along_curve(boxes);
  nodes_.reserve(boxes.size());
  build_nodes(boxes, coded, 0, count_of(coded), nodes_);
  items_.reserve(coded.size());
  for (const CodedItem& item : coded) items_.push_back(item.item);
}

Bvh::Bvh(const Surface& surface) : Bvh(boxes_of_triangles(surface)) {}

}  // namespace shatter
