#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/random.h"
#include "geometry/search/surface_index.h"

namespace shatter {

/// The points that lie inside a closed surface, in their order. One pass over the triangles serves
/// them all, which takes far less time than building a hierarchy.
[[nodiscard]] std::vector<Vec3> points_inside(const Surface& closed, std::span<const Vec3> points);

/// The part of space to draw points from: those in `box` that pass `accept`, if that is set.
struct Window {
  Box box;
  std::function<bool(const Vec3&)> accept;

  [[nodiscard]] bool contains(const Vec3& point) const {
    return box.contains(point) && (!accept || accept(point));
  }
};

/// Draws points uniformly from a solid, however thin. The surface must outlive it. Each call gives
/// fewer points than asked for only if the window holds next to nothing of the solid.
class SolidSampler {
 public:
  /// A `shell` has no inside, so all its points are on its surface.
  explicit SolidSampler(const Surface& surface, bool shell = false);

  [[nodiscard]] std::vector<Vec3> in_volume(std::size_t count, const Window& window, Random random);
  [[nodiscard]] std::vector<Vec3> on_surface(std::size_t count, const Window& window,
                                             Random random) const;

 private:
  std::vector<Vec3> along_chords(std::size_t count, const Window& window, Random random);

  const Surface* surface_;
  bool shell_;
  Box bounds_;
  std::optional<SurfaceIndex> index_;  ///< Built only for thin solids.
};

}  // namespace shatter
