#include "fracture/carve.h"

#include <algorithm>

#include "base/parallel.h"
#include "cut/boolean/intersect.h"
#include "cut/islands.h"
#include "fracture/fracture.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// Whether a piece is thicker than rounding could make it.
bool has_body(const Surface& surface, double rounding) {
  return !surface.triangles.empty() && volume_of(surface) > rounding * area_of(surface);
}

bool overlap_deeply(const Box& a, const Box& b, double depth) {
  return !intersection(a, b).padded(-depth / 2).empty();
}

/// Tools whose boxes do not meet, so that one intersection carves them all.
struct ToolBatch {
  Piece tools;
  std::vector<Box> boxes;
};

class Carver {
 public:
  explicit Carver(const std::vector<Shard>& shards) : shards_(shards) {
    for (const Shard& shard : shards) boxes_.push_back(bounds_of(shard.piece.surface.positions));
    bvh_ = Bvh(boxes_);
  }

  /// What is left of a shard, or nothing if it is as it was.
  [[nodiscard]] std::optional<std::vector<Shard>> carve(Index shard) const {
    const double rounding = file_rounding(boxes_[shard]);
    std::vector<ToolBatch> batches = tools_for(shard, rounding);
    if (batches.empty()) return std::nullopt;
    Piece left = shards_[shard].piece;
    for (ToolBatch& batch : batches) {
      Box space = boxes_[shard];
      for (const Box& box : batch.boxes) space.add(box);
      if (!left.origins.empty()) {
        left = intersect(left, space_outside(std::move(batch.tools), space), rounding);
      }
    }
    std::vector<Shard> islands;
    for (Piece& island : split_islands(std::move(left))) {
      if (has_body(island.surface, rounding)) {
        islands.push_back(shard_of(shards_[shard], std::move(island)));
      }
    }
    return islands;
  }

 private:
  /// A shard's triangles as facets, so that the faces that it carves count as cut.
  [[nodiscard]] Piece as_tool(Index shard) const {
    Piece tool = shards_[shard].piece;
    for (Origin& origin : tool.origins) origin = Origin::from_facet(2 * origin.source());
    return tool;
  }

  [[nodiscard]] std::vector<ToolBatch> tools_for(Index shard, double rounding) const {
    std::vector<Index> later;
    bvh_.near(boxes_[shard], [&](Index other) {
      if (other > shard && overlap_deeply(boxes_[shard], boxes_[other], 2 * rounding)) {
        later.push_back(other);
      }
    });
    std::ranges::sort(later);
    std::vector<ToolBatch> batches;
    for (const Index other : later) {
      const Piece tool = as_tool(other);
      if (!has_body(intersect(shards_[shard].piece, tool, rounding).surface, rounding)) continue;
      const Box reach = boxes_[other].padded(16 * rounding);
      auto batch = std::ranges::find_if(batches, [&](const ToolBatch& known) {
        return std::ranges::none_of(known.boxes,
                                    [&](const Box& box) { return box.overlaps(reach); });
      });
      if (batch == batches.end()) batch = batches.emplace(batch);
      append(batch->tools, tool);
      batch->boxes.push_back(boxes_[other]);
    }
    return batches;
  }

  const std::vector<Shard>& shards_;
  std::vector<Box> boxes_;
  Bvh bvh_;
};

}  // namespace

void carve_overlaps(Fracture& fracture) {
  std::vector<std::optional<std::vector<Shard>>> carved(fracture.shards.size());
  const Carver carver(fracture.shards);
  parallel_for(carved.size(),
               [&](std::size_t i) { carved[i] = carver.carve(static_cast<Index>(i)); });
  if (std::ranges::none_of(carved, [](const auto& left) { return left.has_value(); })) return;

  std::vector<Shard> shards;
  for (std::size_t i = 0; i < carved.size(); ++i) {
    if (auto& left = carved[i]) {
      std::ranges::move(*left, std::back_inserter(shards));
    } else {
      shards.push_back(std::move(fracture.shards[i]));
    }
  }
  fracture.shards = std::move(shards);
  fracture.facet_runs = {{.smooth = true}};
  fracture.facet_count = 2 * count_of(fracture.solid->mesh.surface.triangles);
  fracture.carved_facets = fracture.facet_count;
}

Piece space_outside(Piece hole, const Box& space) {
  flip(hole.surface);
  for (Origin& origin : hole.origins) origin = Origin::from_facet(other_side(origin.facet()));
  append(hole.surface, box_surface(space.padded(space.size() / 10)));
  hole.origins.resize(hole.surface.triangles.size(), Origin(hole.origins.front()));
  return hole;
}

// Modelling programs keep floats, and often write six decimals.
double file_rounding(const Box& bounds) {
  const double farthest = Box{{}, max_each(abs_each(bounds.min), abs_each(bounds.max))}.size();
  return std::min(1e-6 + 2.4e-7 * farthest, 1e-4 * bounds.size());
}

}  // namespace shatter
