#pragma once

#include <span>
#include <vector>

#include "cut/region.h"

namespace shatter {

/// Makes cells longer along one axis, by counting distance along it for less.
struct Stretch {
  Vec3 axis{1, 0, 0};  ///< Of unit length.
  double factor = 1;

  [[nodiscard]] constexpr Vec3 apply(const Vec3& vector) const {
    return vector + axis * (dot(vector, axis) * (factor - 1));
  }
  [[nodiscard]] constexpr Vec3 undo(const Vec3& vector) const {
    return Stretch{axis, 1 / factor}.apply(vector);
  }
};

/// A site this close to an earlier one, as a share of the box's longest side, has no cell.
inline constexpr double same_site_distance = 1e-6;

/// One cell for each site, right within `space`, which must have some thickness. Sites may lie
/// anywhere. A cell has empty bounds if it misses `space` or its site repeats an earlier one.
[[nodiscard]] std::vector<Region> voronoi_cells(std::span<const Vec3> sites, const Box& space,
                                                const Stretch& stretch = {},
                                                std::size_t* repeat_count = nullptr);

/// The corners of the cells of the `chosen` sites alone, each list empty where such a cell is.
[[nodiscard]] std::vector<std::vector<Vec3>> voronoi_corners(std::span<const Vec3> sites,
                                                             std::span<const Index> chosen,
                                                             const Box& space,
                                                             const Stretch& stretch);

/// The cells that are not empty, for a solid with these bounds.
[[nodiscard]] Regions voronoi_regions(std::span<const Vec3> sites, const Box& bounds);

}  // namespace shatter
