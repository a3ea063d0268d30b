#pragma once

#include <cstddef>
#include <vector>

namespace shatter {

/// A list that is filled through pointers, and keeps its memory when it shrinks. The cutter's loops
/// write an item first and decide afterwards whether it counts, which needs no branch.
template <typename Item>
class Buffer {
 public:
  /// Adds `count` items of any value, and returns the first. Earlier pointers go stale.
  Item* grow(std::size_t count) {
    const std::size_t first = size_;
    size_ += count;
    if (size_ > room_) [[unlikely]] {
      items_.resize(size_ + size_ / 2);
      room_ = items_.size();
    }
    return items_.data() + first;
  }

  /// Drops the items from `end` on.
  void end_at(const Item* end) { size_ = static_cast<std::size_t>(end - items_.data()); }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* data() { return items_.data(); }
  [[nodiscard]] const Item* data() const { return items_.data(); }
  [[nodiscard]] Item* begin() { return data(); }
  [[nodiscard]] Item* end() { return data() + size_; }
  [[nodiscard]] const Item* begin() const { return data(); }
  [[nodiscard]] const Item* end() const { return data() + size_; }
  [[nodiscard]] Item& operator[](std::size_t i) { return items_[i]; }
  [[nodiscard]] const Item& operator[](std::size_t i) const { return items_[i]; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0, room_ = 0;
};

}  // namespace shatter
