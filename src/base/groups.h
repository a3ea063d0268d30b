#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace shatter {

/// Items in one array, in the order of their groups, which are numbered from 0. A counting sort
/// builds it, so the items of a group stay in the order in which they came.
template <typename Item = std::uint32_t>
class Grouped {
 public:
  Grouped() = default;

  /// `list(put)` calls `put(group, item)` for each item. It runs twice, and must do the same again.
  template <typename List>
  Grouped(std::size_t group_count, const List& list) {
    assign(group_count, list);
  }

  /// As the constructor, but reuses the memory.
  template <typename List>
  void assign(std::size_t group_count, const List& list) {
    // Counting two places ahead leaves each start in its own place once the items are put.
    starts_.assign(group_count + 2, 0);
    std::uint32_t* const starts = starts_.data();
    list([starts](std::size_t group, const Item&) { ++starts[group + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    Item* const items = items_.data();
    list([=](std::size_t group, const Item& item) { items[starts[group + 1]++] = item; });
    starts_.pop_back();
  }

  [[nodiscard]] std::size_t group_count() const { return starts_.empty() ? 0 : starts_.size() - 1; }

  [[nodiscard]] std::span<const Item> operator[](std::size_t group) const {
    return between(group, group + 1);
  }
  [[nodiscard]] std::span<Item> operator[](std::size_t group) {
    return {items_.data() + starts_[group], items_.data() + starts_[group + 1]};
  }

  /// The items of the groups from `first` up to, but not including, `end`.
  [[nodiscard]] std::span<const Item> between(std::size_t first, std::size_t end) const {
    return {items_.data() + starts_[first], items_.data() + starts_[end]};
  }

  [[nodiscard]] const std::vector<Item>& items() const& { return items_; }
  [[nodiscard]] std::vector<Item> items() && { return std::move(items_); }

 private:
  std::vector<Item> items_;
  std::vector<std::uint32_t> starts_;
};

/// The numbers below `count`, each in the group `group_of(number)`.
template <typename GroupOf>
[[nodiscard]] Grouped<> group_indices(std::size_t count, std::size_t group_count,
                                      const GroupOf& group_of) {
  return Grouped<>(group_count, [&](const auto& put) {
    for (std::uint32_t i = 0; i < count; ++i) put(group_of(i), i);
  });
}

/// `items` in the order of `key_of(item)`, which is below `key_count`. Ties keep their order.
template <typename Item, typename KeyOf>
[[nodiscard]] std::vector<Item> sorted_by_key(const std::vector<Item>& items, std::size_t key_count,
                                              const KeyOf& key_of) {
  const auto list = [&](const auto& put) {
    for (const Item& item : items) put(static_cast<std::size_t>(key_of(item)), item);
  };
  return Grouped<Item>(key_count, list).items();
}

}  // namespace shatter
