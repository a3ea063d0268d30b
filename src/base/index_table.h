#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace shatter {

/// A hash table of the indices of items that are kept elsewhere. It never grows.
class IndexTable {
 public:
  explicit IndexTable(std::size_t most) : slots_(std::bit_ceil(2 * most + 1), empty) {}

  /// The index of the earlier item for which `is_same(index)` holds. If there is none, `index` is
  /// added and returned. The low bits of `hash` must be well mixed.
  template <typename IsSame>
  std::uint32_t insert(std::uint64_t hash, std::uint32_t index, const IsSame& is_same) {
    for (;; ++hash) {
      std::uint32_t& slot = slots_[static_cast<std::size_t>(hash) & (slots_.size() - 1)];
      if (slot == empty) return slot = index;
      if (is_same(slot)) return slot;
    }
  }

 private:
  static constexpr std::uint32_t empty = 0xffffffff;
  std::vector<std::uint32_t> slots_;
};

/// Numbers distinct tuples of words in the order in which they first come.
template <std::size_t Length>
class TupleNumbers {
 public:
  using Tuple = std::array<std::uint32_t, Length>;

  explicit TupleNumbers(std::size_t most) : table_(most) {}

  /// Its number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(const Tuple& tuple) {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : tuple) hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    const std::uint32_t number = table_.insert(
        hash >> 32, count(), [&](std::uint32_t other) { return tuples_[other] == tuple; });
    const bool is_new = number == count();
    if (is_new) tuples_.push_back(tuple);
    return {number, is_new};
  }

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(tuples_.size()); }

 private:
  IndexTable table_;
  std::vector<Tuple> tuples_;
};

}  // namespace shatter
