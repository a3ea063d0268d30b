#pragma once

#include <functional>
#include <span>
#include <vector>

#include "physics/world/body.h"

namespace shatter {

/// Shares out the contacts of one island so that several threads can work on them, with a result
/// that does not depend on how many there are. Space is halved again and again. Contacts inside the
/// smallest tiles come first, then those that join two of them, and so on up to the whole.
class Tiles {
 public:
  /// One tile of that many contacts.
  explicit Tiles(std::size_t count = 0) : count_(count) {}

  /// Reorders `contacts`. `places` are those of the bodies that move, and `place_of` gives a body's
  /// index among them, or no_index.
  Tiles(std::span<const Vec3> places, const std::function<Index(Index)>& place_of,
        std::span<ContactPoint*> contacts);

  /// Whether there are enough contacts for two tiles.
  [[nodiscard]] static bool are_worthwhile(std::size_t contacts);

  [[nodiscard]] std::size_t contact_count() const { return count_; }
  [[nodiscard]] bool are_several() const { return depth_ > 0; }

  /// Calls `work(begin, end)` on all contacts, and returns the greatest result. Calls that run side
  /// by side share no body that moves.
  template <typename Work>
  float greatest(const Work& work) const {
    return are_several() ? greatest_of_several(work) : work(std::size_t{0}, count_);
  }

 private:
  float greatest_of_several(const std::function<float(std::size_t, std::size_t)>& work) const;

  std::size_t count_ = 0;
  int depth_ = 0;
  std::vector<std::size_t> starts_;  ///< Of each tile's contacts, and the end of the last.
};

}  // namespace shatter
