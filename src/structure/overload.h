#pragma once

#include "structure/section.h"

namespace shatter {

/// The verdict on a framework that has been solved.
struct Overload {
  /// The greatest stress of any section, over what it bears. Well below 1 it is only a guess.
  double load = 0;

  /// Those that give way: the worst in each object, and in each seam between two.
  std::vector<Section> sections;
};

/// A single bond's stress depends on how the shards happen to lie, so this judges whole sections:
/// planes across an object, and seams. `axes` holds each object's own three directions, as rows.
/// Unless it `breaks_brittle`, only ductile sections count.
[[nodiscard]] Overload find_overload(const Framework& framework, std::span<const Mat3> axes,
                                     bool breaks_brittle);

}  // namespace shatter
