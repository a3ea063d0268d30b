#include "pattern/cells/regular.h"

#include <algorithm>

#include "pattern/cells/flat_cells.h"

namespace shatter {
namespace {

// Walls in order along an axis, which divide space into one more slab than there are walls.
using Joints = std::vector<Wall>;

void add_slab(Region& cell, const Joints& joints, std::size_t slab) {
  if (slab > 0) cell.walls.push_back(from_other_side(joints[slab - 1]));
  if (slab < joints.size()) cell.walls.push_back(joints[slab]);
}

// Its rows run along the courses, up, and through the wall.
Mat3 brick_frame(const PatternOptions& options, const Layout& layout) {
  const Vec3 extent = layout.model_bounds.extent();
  const Vec3 along = layout.axis.value_or(unit_axis(!options.size && extent.z > extent.x ? 2 : 0));
  const Vec3 up = normalized(unit_axis(1) - along * along.y, unit_axis(0));
  const Vec3 through = cross(along, up);
  return {{along, up, through[max_axis(abs_each(through))] < 0 ? -through : through}};
}

// The size at which about `count` bricks of the usual proportions fill `extent` exactly.
Vec3 fitted_brick(const Vec3& extent, int count) {
  const Vec3 proportions{8, 3, 4};
  Vec3 steps{1, 1, 1};
  for (double unit = length(extent); steps.x * steps.y * steps.z < 0.9 * count; unit *= 0.99) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      steps[axis] = std::max(1.0, std::round(extent[axis] / (unit * proportions[axis])));
    }
  }
  return {extent.x / steps.x, extent.y / steps.y, extent.z / steps.z};
}

// Lays joints at regular steps through one piece.
struct Bricklayer {
  Mat3 frame;
  Box piece;  // This and `corner` are in the frame.
  Vec3 corner, size;
  WallMaker walls;

  // The number of the brick at the low end of the piece. A sliver at either end is left attached.
  [[nodiscard]] double first_brick(std::size_t axis, double shift) const {
    return std::floor((piece.min[axis] - corner[axis]) / size[axis] - shift + sliver);
  }

  Joints joints(std::size_t axis, double shift = 0, double jitter = 0, Random random = Random(0)) {
    Joints joints;
    const double first = first_brick(axis, shift) + 1 + shift;
    const double end = (piece.max[axis] - corner[axis]) / size[axis] - sliver;
    for (int i = 0; first + i < end; ++i) {
      const double step = first + i + jitter * random.uniform(-0.3, 0.3);
      joints.push_back(walls.make({frame.rows[axis], corner[axis] + step * size[axis]}));
    }
    return joints;
  }

  static constexpr double sliver = 0.01;
};

// Evenly spaced across `span`, and moved and tilted by `jitter`, but never so far that two cross
// within `reach` of its middle.
Joints slice_joints(const Mat3& frame, std::size_t axis, int count, const Box& span, double reach,
                    double jitter, WallMaker& walls, Random& random) {
  const double spacing = span.extent()[axis] / count;
  const double sway = 0.24 * jitter * spacing;
  Joints joints;
  for (int i = 1; i < count && spacing > 0; ++i) {
    Vec3 point = span.centre();
    point[axis] = span.min[axis] + i * spacing + random.uniform(-sway, sway);
    Vec3 normal = random.direction() * (sway / reach);
    normal[axis] = 1;
    const Mat3 back = transposed(frame);
    joints.push_back(walls.make(plane_through(back * point, normalized(back * normal))));
  }
  return joints;
}

// The beam is divided into fibres, each of which snaps in its own place and at its own slant. Those
// of a slice are joined again.
Regions frayed_slices(const Mat3& frame, const Box& span, int count, double fray, double jitter,
                      const Box& space, Random& random) {
  constexpr double fibres = 16;
  const Vec3 extent = span.extent();
  const double spacing = extent.x / count, reach = length(extent) / 2;
  const double width =
      std::max(std::sqrt(extent.y * extent.z / fibres), std::max(extent.y, extent.z) / 12);
  check_cell_count(2 * fibres * count, "use fewer slices");
  WallMaker walls;
  // Through a board the ends are square, or they would lock like a finger joint and bear a load.
  const auto is_thin = [&](std::size_t axis) { return 3 * extent[axis] < extent[3 - axis]; };
  const auto fibre_walls = [&](std::size_t axis) {
    const int across =
        is_thin(axis) ? 1 : std::max(1, static_cast<int>(std::lround(extent[axis] / width)));
    return slice_joints(frame, axis, across, span, reach, 1, walls, random);
  };
  const Joints rows = fibre_walls(1), columns = fibre_walls(2);
  std::vector<double> places;
  for (int i = 1; i < count; ++i) {
    places.push_back(span.min.x + spacing * (i + jitter * random.uniform(-0.2, 0.2)));
  }
  // With these, the ends of a fibre never cross.
  const double stagger = std::min(fray / 4, 0.12 * spacing), slant = stagger / width;
  std::vector<Region> cells;
  for (std::size_t row = 0; row <= rows.size(); ++row) {
    for (std::size_t column = 0; column <= columns.size(); ++column) {
      Vec3 point{
          0, span.min.y + extent.y * (static_cast<double>(row) + 0.5) / (count_of(rows) + 1),
          span.min.z + extent.z * (static_cast<double>(column) + 0.5) / (count_of(columns) + 1)};
      Joints ends;
      for (const double place : places) {
        point.x = place + random.uniform(-stagger, stagger);
        const Vec3 normal{1, is_thin(1) ? 0 : random.uniform(-slant, slant),
                          is_thin(2) ? 0 : random.uniform(-slant, slant)};
        ends.push_back(walls.make(
            plane_through(transposed(frame) * point, normalized(transposed(frame) * normal))));
      }
      for (Index slice = 0; slice <= ends.size(); ++slice) {
        Region& cell = cells.emplace_back(Region{.group = rest_group + 1 + slice});
        add_slab(cell, ends, slice);
        add_slab(cell, rows, row);
        add_slab(cell, columns, column);
      }
    }
  }
  return fit_cells(std::move(cells), space);
}

}  // namespace

Regions brick_regions(const PatternOptions& options, const Layout& layout, Random random) {
  Bricklayer layer{brick_frame(options, layout)};
  layer.piece = bounds_in(layer.frame, layout.surface.positions);
  const bool is_whole_model =
      layout.bounds.min == layout.model_bounds.min && layout.bounds.max == layout.model_bounds.max;
  const Box model = is_whole_model
                        ? layer.piece
                        : bounds_in(layer.frame, box_surface(layout.model_bounds).positions);
  layer.corner = layout.at ? layer.frame * *layout.at : model.min;
  const Vec3 extent = max_each(layer.piece.extent(), Vec3{1, 1, 1} * (1e-6 * layer.piece.size()));
  layer.size =
      options.size.value_or(fitted_brick(extent, layout.shards.value_or(default_shard_count)));
  double count = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) count *= std::ceil(extent[axis] / layer.size[axis]);
  check_cell_count(count, "make the bricks' size larger");

  const std::size_t along = options.size && layer.size.z > layer.size.x ? 2 : 0;
  const std::size_t through = 2 - along;
  const Joints beds = layer.joints(1);
  const Joints leaves = layer.joints(through);
  std::vector<Region> bricks;
  for (std::size_t course = 0; course <= beds.size(); ++course) {
    for (std::size_t leaf = 0; leaf <= leaves.size(); ++leaf) {
      const double row = layer.first_brick(1, 0) + layer.first_brick(through, 0) +
                         static_cast<double>(course + leaf);
      const bool shifted = options.bond == BrickBond::running && std::fmod(row, 2) != 0;
      const Joints ends =
          layer.joints(along, shifted ? 0.5 : 0, options.jitter.value_or(0), Random(random.bits()));
      for (std::size_t i = 0; i <= ends.size(); ++i) {
        Region& brick = bricks.emplace_back();
        add_slab(brick, beds, course);
        add_slab(brick, ends, i);
        add_slab(brick, leaves, leaf);
      }
    }
  }
  return fit_cells(std::move(bricks), layout.space);
}

Regions slice_regions(const PatternOptions& options, const Layout& layout, Random random) {
  Mat3 frame = diagonal_matrix({1, 1, 1});
  if (!options.counts) {
    const Vec3 axis = layout.axis ? *layout.axis : long_axis(layout.surface);
    frame = {{axis, tangents_of(axis).u, tangents_of(axis).v}};
  }
  const std::array counts = options.counts.value_or(std::array{layout.shards.value_or(10), 1, 1});
  check_cell_count(1.0 * counts[0] * counts[1] * counts[2], "use smaller counts");
  Box span = bounds_in(frame, layout.surface.positions);
  if (layout.zone != nullptr) {
    span = intersection(span, bounds_in(frame, box_surface(layout.window()).positions));
  }

  if (options.fray && counts[0] > 1 && span.extent().y > 0 && span.extent().z > 0) {
    return frayed_slices(frame, span, counts[0], *options.fray, options.jitter.value_or(0),
                         layout.space, random);
  }

  const Vec3 middle = transposed(frame) * span.centre();
  const double reach = distance(middle, layout.space.centre()) + length(layout.space.extent()) / 2;
  WallMaker walls;
  std::vector<Region> cells(1);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Joints joints = slice_joints(frame, axis, counts[axis], span, reach,
                                       options.jitter.value_or(0), walls, random);
    std::vector<Region> finer;
    for (const Region& cell : cells) {
      for (std::size_t i = 0; i <= joints.size(); ++i)
        add_slab(finer.emplace_back(cell), joints, i);
    }
    cells = std::move(finer);
  }
  return fit_cells(std::move(cells), layout.space);
}

}  // namespace shatter
