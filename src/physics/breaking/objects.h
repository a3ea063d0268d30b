#pragma once

#include "physics/breaking/chunks.h"

namespace shatter {

/// The objects that a model came as: their shapes, and which are panes in the frames of others.
class Objects {
 public:
  explicit Objects(const Chunks& chunks);

  /// Per object: its principal directions, as rows.
  [[nodiscard]] std::span<const Mat3> axes() const { return axes_; }

  /// m: the least side of the object's own box.
  [[nodiscard]] double thickness(Index object) const { return thicknesses_[object]; }

  /// 1 for a cube, less for a slab, and least for a beam.
  [[nodiscard]] double chunkiness(Index object) const { return chunkiness_[object]; }

  /// A frame that comes apart racks, and one that is stopped short flings its pane on: far more
  /// than so thin and stiff a thing can take, though a rigid chunk does not show it. Returns the
  /// shards of each pane that this has now happened to, once.
  [[nodiscard]] std::vector<std::vector<Index>> take_failed_panes(const World& world);

 private:
  struct Pane {
    std::vector<Index> shards;
    std::vector<Index> edge;  ///< Its bonds with other objects.
    double edge_area = 0;
  };

  [[nodiscard]] bool has_failed(const Pane& pane, const World& world) const;

  const Chunks* chunks_;
  std::vector<Mat3> axes_;
  std::vector<double> thicknesses_, chunkiness_;
  std::vector<Pane> panes_;
};

}  // namespace shatter
