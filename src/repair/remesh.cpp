#include "repair/remesh.h"

#include <algorithm>
#include <unordered_map>

#include "base/parallel.h"
#include "geometry/mesh_edits.h"
#include "repair/winding_number.h"

namespace shatter {
namespace {

constexpr double cell_budget = 1e6;
constexpr double max_cells_along = 250;
constexpr int block_side = 4;  ///< In cells.

using GridNode = std::array<int, 3>;

GridNode stepped(GridNode node, std::size_t axis, int steps = 1) {
  node[axis] += steps;
  return node;
}

/// The triangles that have no enclosed space on either side, or too little for the grid to see.
Surface thin_triangles(const Surface& surface, const WindingNumber& winding, double spacing) {
  std::vector<char> thin(surface.triangles.size());
  parallel_blocks(thin.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = surface.corners(t);
      const Vec3 centre = (a + b + c) / 3;
      const Vec3 step = normalized(surface.area_vector(t), {}) * spacing;
      thin[t] = static_cast<char>(step != Vec3{} && std::abs(winding.at(centre - step)) < 0.55 &&
                                  std::abs(winding.at(centre + step)) < 0.55);
    }
  });
  Surface picked{surface.positions, {}};
  for (std::size_t t = 0; t < thin.size(); ++t) {
    if (thin[t] != 0) picked.triangles.push_back(surface.triangles[t]);
  }
  return picked;
}

/// The space that the new surface must bound.
class Matter {
 public:
  Matter(const SurfaceIndex& index, double spacing, double radius)
      : index_(index),
        winding_(index),
        thin_(thin_triangles(index.surface(), winding_, spacing)),
        thin_index_(thin_),
        radius_(radius) {}

  [[nodiscard]] bool contains(const Vec3& point) const {
    return thin_index_.nearest(point, radius_) || std::abs(winding_.at(point)) > 0.5;
  }

  /// Whether any triangle could shape it in `box`.
  [[nodiscard]] bool is_detailed(const Box& box) const {
    return index_.nearest(box.centre(), length(box.extent()) / 2 + radius_).has_value();
  }

  /// Where it ends on the way between two nodes: on the old surface, if that is what ends it.
  [[nodiscard]] Vec3 border(Vec3 inside, Vec3 outside) const {
    if (!thin_index_.nearest(inside, radius_)) {
      const auto hit =
          index_.first_hit(outside, normalized(inside - outside), distance(inside, outside));
      if (hit) return lerp(hit->position, (inside + outside) / 2, 0.01);
    }
    for (int halving = 0; halving < 4; ++halving) {
      const Vec3 middle = (inside + outside) / 2;
      (contains(middle) ? inside : outside) = middle;
    }
    return (inside + outside) / 2;
  }

 private:
  const SurfaceIndex& index_;
  WindingNumber winding_;
  Surface thin_;
  SurfaceIndex thin_index_;
  double radius_;
};

/// Which nodes of a grid are in the matter. Those on its outer faces never are.
class NodeGrid {
 public:
  NodeGrid(const Box& box, double spacing, const Matter& matter) : spacing_(spacing) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const int blocks = static_cast<int>(box.extent()[axis] / (spacing * block_side)) + 1;
      counts_[axis] = blocks * block_side;
      // Off centre, so that no plane of nodes lies in a model's plane of symmetry.
      origin_[axis] = box.centre()[axis] - spacing * (counts_[axis] / 2.0 - 0.37);
    }
    inside_.resize(std::size_t{1} * counts_[0] * counts_[1] * counts_[2]);
    parallel_for(counts_[0] / block_side, [&](std::size_t slab) {
      for (int y = 0; y < counts_[1]; y += block_side) {
        for (int z = 0; z < counts_[2]; z += block_side) {
          fill_block({static_cast<int>(slab) * block_side, y, z}, matter);
        }
      }
    });
  }

  [[nodiscard]] const GridNode& counts() const { return counts_; }
  [[nodiscard]] std::size_t slot(const GridNode& node) const {
    return (std::size_t{1} * node[0] * counts_[1] + node[1]) * counts_[2] + node[2];
  }
  [[nodiscard]] bool inside(const GridNode& node) const { return inside_[slot(node)] != 0; }
  [[nodiscard]] Vec3 place(const GridNode& node) const {
    return origin_ + Vec3{1.0 * node[0], 1.0 * node[1], 1.0 * node[2]} * spacing_;
  }

 private:
  /// Away from the triangles the winding number is smooth, so corners that agree speak for all.
  void fill_block(const GridNode& first, const Matter& matter) {
    const auto node_at = [&](int x, int y, int z) {
      return GridNode{first[0] + x, first[1] + y, first[2] + z};
    };
    constexpr int last = block_side - 1;
    int corners_inside = -1;
    if (!matter.is_detailed({place(first), place(node_at(last, last, last))})) {
      corners_inside = 0;
      for (int k = 0; k < 8; ++k) {
        corners_inside +=
            matter.contains(place(node_at(k % 2 * last, k / 2 % 2 * last, k / 4 * last))) ? 1 : 0;
      }
    }
    if (corners_inside == 0) return;
    for (int k = 0; k < block_side * block_side * block_side; ++k) {
      const GridNode node =
          node_at(k / block_side / block_side, k / block_side % block_side, k % block_side);
      bool outermost = false;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        outermost |= node[axis] == 0 || node[axis] + 1 == counts_[axis];
      }
      inside_[slot(node)] =
          static_cast<char>(!outermost && (corners_inside == 8 || matter.contains(place(node))));
    }
  }

  double spacing_;
  Vec3 origin_;
  GridNode counts_{};
  std::vector<char> inside_;
};

/// An edge of the grid with one end in the matter.
struct GridCrossing {
  GridNode low;
  std::size_t axis = 0;
  Vec3 point;
};

std::vector<GridCrossing> grid_crossings(const NodeGrid& grid, const Matter& matter) {
  std::vector<GridCrossing> crossings;
  for (int x = 0; x + 1 < grid.counts()[0]; ++x) {
    for (int y = 0; y + 1 < grid.counts()[1]; ++y) {
      for (int z = 0; z + 1 < grid.counts()[2]; ++z) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const GridNode low{x, y, z};
          if (grid.inside(low) != grid.inside(stepped(low, axis)))
            crossings.push_back({low, axis, {}});
        }
      }
    }
  }
  parallel_blocks(crossings.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (GridCrossing& crossing : std::span(crossings).subspan(begin, end - begin)) {
      const Vec3 low = grid.place(crossing.low);
      const Vec3 high = grid.place(stepped(crossing.low, crossing.axis));
      crossing.point =
          grid.inside(crossing.low) ? matter.border(low, high) : matter.border(high, low);
    }
  });
  return crossings;
}

/// Surface nets: a point in each cell at the mean of its crossings, and a quad around each
/// crossing.
Surface surface_net(const NodeGrid& grid, const std::vector<GridCrossing>& crossings) {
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

Mesh remesh(const Mesh& mesh, double thickness) {
  const Box box = bounds_of(mesh.surface.positions);
  const Vec3 extent = box.padded(thickness / 2).extent();
  const double spacing = std::max(std::cbrt(extent.x * extent.y * extent.z / cell_budget),
                                  extent[max_axis(extent)] / max_cells_along);
  // Over half a cell's diagonal, so that a sheet cannot slip between the nodes.
  const double radius = std::max(thickness / 2, 0.9 * spacing);

  const SurfaceIndex index(mesh.surface);
  const Matter matter(index, spacing, radius);
  const NodeGrid grid(box.padded(radius + 2 * spacing), spacing, matter);
  const Surface net = surface_net(grid, grid_crossings(grid, matter));

  std::vector<Index> sources(net.triangles.size());
  parallel_blocks(sources.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = net.corners(t);
      const auto nearest = index.nearest((a + b + c) / 3);
      sources[t] = nearest ? nearest->triangle : 0;
    }
  });
  Mesh result = empty_like(mesh);
  result.surface.positions = net.positions;
  for (std::size_t t = 0; t < sources.size(); ++t) {
    add_triangle_like(result, net.triangles[t], mesh, sources[t]);
  }
  result.normals = {};
  return result;
}

}  // namespace shatter
