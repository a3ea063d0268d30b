#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter {

enum class GuideKind { anchors, regions, forces, aims, colliders };

inline constexpr std::array<std::string_view, 5> guide_kind_names{"anchors", "regions", "forces",
                                                                  "aims", "colliders"};

using Polyline = std::vector<Vec3>;

/// Something that a recipe places, as lines to draw.
struct Guide {
  GuideKind kind = GuideKind::regions;
  std::string key;  ///< Of its table, such as "anchor.0".
  Vec3 at;          ///< Its centre.
  std::vector<Polyline> lines;
  std::vector<Pose> path;  ///< Of its centre, per frame, if it moves.
};

struct BondGuide {
  std::array<Index, 2> shards{};
  double strength = 0;   ///< N: the pull that breaks it.
  int break_frame = -1;  ///< -1 if it never breaks.
};

/// What previews can show of the causes of a break.
struct Guides {
  std::vector<Guide> shapes;
  std::vector<BondGuide> bonds;
};

}  // namespace shatter
