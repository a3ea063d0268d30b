#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cut/region.h"

namespace voro {
class voronoicell_neighbor;  // NOLINT(readability-identifier-naming)
}

namespace shatter {

/// A box that planes whittle down, as a voro++ cell. It tells which planes matter and roughly where
/// the cell lies, to a billionth of the box; the exact geometry is left to the cutter.
///
/// voro++ has an absolute tolerance, and a corner within it of a plane can give a wrong cell or end
/// the process. So the box is rescaled, and each plane is moved until it is clear of every corner.
class ConvexCell {
 public:
  explicit ConvexCell(const Box& box);
  ~ConvexCell();
  ConvexCell(const ConvexCell&) = delete;
  ConvexCell& operator=(const ConvexCell&) = delete;

  /// Starts again from the whole box.
  void reset();

  /// The same, and then keeps what is below `walls`, each labelled with its index.
  void reset(std::span<const Wall> walls);

  /// Keeps what is below `plane`, and returns whether anything was removed. The new face has
  /// `label`, which may be no_index.
  bool cut(const Plane& plane, Index label);

  [[nodiscard]] bool empty() const { return empty_; }

  /// Valid until the next call.
  [[nodiscard]] std::span<const Vec3> corners();

  /// The labels of the planes that still bound the cell, in the order of their cuts.
  [[nodiscard]] std::vector<Index> labels();

  [[nodiscard]] double volume();
  [[nodiscard]] Vec3 centroid();

  /// How far the corners may be from their true places.
  [[nodiscard]] double uncertainty() const;

 private:
  /// By voro++'s number of the face; -1 for one that is gone. Valid until the next call.
  const int* corner_of_each_face();

  std::unique_ptr<voro::voronoicell_neighbor> cell_;
  Vec3 centre_, half_extent_;  ///< The second is in voro++'s units.
  double scale_;               ///< From metres to voro++'s units.
  bool empty_ = false;
  std::vector<Vec3> corners_;
  std::vector<Index> labels_;  ///< Of each cut that removed something.
  std::vector<int> face_corners_;
};

}  // namespace shatter
