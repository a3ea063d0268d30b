#include "repair/surface_net.h"

#include <unordered_map>

#include "base/groups.h"
#include "base/parallel.h"
#include "geometry/cell_grid.h"

namespace shatter {
namespace {

constexpr int block_side = 4;  ///< In cells.

using GridNode = CellGrid::Place;

GridNode stepped(const GridNode& node, std::size_t axis, int steps = 1) {
  return CellGrid::moved(node, axis, steps);
}

/// Which nodes of a grid are in the shape. Those on its outer faces never are.
class NodeGrid {
 public:
  NodeGrid(const Box& box, double spacing, const ImplicitShape& shape) {
    grid_.step = {spacing, spacing, spacing};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const int blocks = static_cast<int>(box.extent()[axis] / (spacing * block_side)) + 1;
      grid_.counts[axis] = blocks * block_side;
      // Off centre, so that no plane of nodes lies in a model's plane of symmetry.
      grid_.origin[axis] = box.centre()[axis] - spacing * (grid_.counts[axis] / 2.0 - 0.37);
    }
    inside_.resize(grid_.cell_count());
    parallel_for(grid_.counts[2] / block_side, [&](std::size_t slab) {
      for (int y = 0; y < grid_.counts[1]; y += block_side) {
        for (int x = 0; x < grid_.counts[0]; x += block_side) {
          fill_block({x, y, static_cast<int>(slab) * block_side}, shape);
        }
      }
    });
  }

  [[nodiscard]] const GridNode& counts() const { return grid_.counts; }
  [[nodiscard]] std::size_t slot(const GridNode& node) const { return grid_.index(node); }
  [[nodiscard]] bool inside(const GridNode& node) const { return inside_[slot(node)] != 0; }
  [[nodiscard]] Vec3 place(const GridNode& node) const { return grid_.corner(node); }

 private:
  /// Where the shape has no detail, corners that agree speak for the whole block.
  void fill_block(const GridNode& first, const ImplicitShape& shape) {
    const auto node_at = [&](int x, int y, int z) {
      return GridNode{first[0] + x, first[1] + y, first[2] + z};
    };
    constexpr int last = block_side - 1;
    int corners_inside = -1;
    if (!shape.is_detailed({place(first), place(node_at(last, last, last))})) {
      corners_inside = 0;
      for (int k = 0; k < 8; ++k) {
        corners_inside +=
            shape.contains(place(node_at(k % 2 * last, k / 2 % 2 * last, k / 4 * last))) ? 1 : 0;
      }
    }
    if (corners_inside == 0) return;
    for (int k = 0; k < block_side * block_side * block_side; ++k) {
      const GridNode node =
          node_at(k / block_side / block_side, k / block_side % block_side, k % block_side);
      bool outermost = false;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        outermost |= node[axis] == 0 || node[axis] + 1 == grid_.counts[axis];
      }
      inside_[slot(node)] =
          static_cast<char>(!outermost && (corners_inside == 8 || shape.contains(place(node))));
    }
  }

  CellGrid grid_;  ///< A node is the low corner of a cell.
  std::vector<char> inside_;
};

/// An edge of the grid with one end in the shape.
struct GridCrossing {
  GridNode low;
  std::size_t axis = 0;
  Vec3 point;
};

Vec3 border_of(const ImplicitShape& shape, Vec3 inside, Vec3 outside) {
  if (shape.exact_border) {
    if (const auto point = shape.exact_border(inside, outside)) return *point;
  }
  for (int halving = 0; halving < 4; ++halving) {
    const Vec3 middle = (inside + outside) / 2;
    (shape.contains(middle) ? inside : outside) = middle;
  }
  return (inside + outside) / 2;
}

std::vector<GridCrossing> grid_crossings(const NodeGrid& grid, const ImplicitShape& shape) {
  std::vector<GridCrossing> crossings;
  for (int z = 0; z + 1 < grid.counts()[2]; ++z) {
    for (int y = 0; y + 1 < grid.counts()[1]; ++y) {
      for (int x = 0; x + 1 < grid.counts()[0]; ++x) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const GridNode low{x, y, z};
          if (grid.inside(low) != grid.inside(stepped(low, axis)))
            crossings.push_back({low, axis, {}});
        }
      }
    }
  }
  // The net lists its quads by x, then y, then z.
  for (const std::size_t axis : {1, 0}) {
    crossings = sorted_by_key(crossings, grid.counts()[axis],
                              [&](const GridCrossing& crossing) { return crossing.low[axis]; });
  }
  parallel_blocks(crossings.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (GridCrossing& crossing : std::span(crossings).subspan(begin, end - begin)) {
      const Vec3 low = grid.place(crossing.low);
      const Vec3 high = grid.place(stepped(crossing.low, crossing.axis));
      crossing.point =
          grid.inside(crossing.low) ? border_of(shape, low, high) : border_of(shape, high, low);
    }
  });
  return crossings;
}

/// A point in each cell at the mean of its crossings, and a quad around each
/// crossing.
Surface net_through(const NodeGrid& grid, const std::vector<GridCrossing>& crossings) {
  Surface net;
  std::vector<double> counts;
  std::unordered_map<std::size_t, Index> point_of_cell;
  for (const auto& [low, axis, point] : crossings) {
    const std::size_t u = (axis + 1) % 3;
    const std::size_t v = (axis + 2) % 3;
    const std::array<GridNode, 4> cells = {stepped(stepped(low, u, -1), v, -1), stepped(low, v, -1),
                                           low, stepped(low, u, -1)};
    std::array<Index, 4> quad{};
    for (std::size_t k = 0; k < 4; ++k) {
      quad[k] = point_of_cell.try_emplace(grid.slot(cells[k]), count_of(counts)).first->second;
      net.positions.resize(point_of_cell.size());
      counts.resize(point_of_cell.size());
      net.positions[quad[k]] += point;
      ++counts[quad[k]];
    }
    if (!grid.inside(low)) std::swap(quad[1], quad[3]);
    net.triangles.push_back({quad[0], quad[1], quad[2]});
    net.triangles.push_back({quad[0], quad[2], quad[3]});
  }
  for (std::size_t p = 0; p < counts.size(); ++p) net.positions[p] *= 1 / counts[p];
  return net;
}

}  // namespace

Surface surface_net(const ImplicitShape& shape, const Box& box, double spacing) {
  const NodeGrid grid(box.padded(2 * spacing), spacing, shape);
  return net_through(grid, grid_crossings(grid, shape));
}

}  // namespace shatter
