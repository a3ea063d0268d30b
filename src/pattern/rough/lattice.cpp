#include "pattern/rough/lattice.h"

namespace shatter {
namespace {

// A key holds 19 bits for each coordinate of a node. For a tetrahedron, that is its lowest node,
// and the three lowest bits tell the order in which the path to its highest takes the axes.
constexpr std::array<int, 3> key_shifts{41, 22, 3};
constexpr Lattice::Key order_mask = 7;

/// Indexed by whether u > v, v > w and u > w within the cube, as bits 0, 1 and 2.
constexpr std::array<std::array<std::size_t, 3>, 8> axis_orders{
    {{2, 1, 0}, {2, 0, 1}, {1, 2, 0}, {}, {}, {0, 2, 1}, {1, 0, 2}, {0, 1, 2}}};

}  // namespace

Lattice::Lattice(const Vec3& origin, const Quat& turn, double spacing)
    : origin_(origin), spacing_(spacing) {
  constexpr Mat3 to_cubes{{Vec3{-0.5, 0.5, 0.5}, Vec3{0.5, -0.5, 0.5}, Vec3{0.5, 0.5, -0.5}}};
  constexpr Mat3 from_cubes{{Vec3{0, 1, 1}, Vec3{1, 0, 1}, Vec3{1, 1, 0}}};
  outward_ = to_matrix(turn) * to_cubes * spacing;
  inward_ = from_cubes * to_matrix(inverse(turn)) * (1 / spacing);
}

Lattice::Key Lattice::tetrahedron_at(const Vec3& coordinates) {
  Key key = 0;
  Vec3 rest;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double whole = std::floor(coordinates[axis]);
    rest[axis] = coordinates[axis] - whole;
    key |= static_cast<Key>(whole + reach) << key_shifts[axis];
  }
  return key | Key{rest.x > rest.y} | Key{rest.y > rest.z} << 1 | Key{rest.x > rest.z} << 2;
}

std::array<Lattice::Key, 4> Lattice::nodes_of(Key tetrahedron) {
  std::array<Key, 4> nodes{tetrahedron & ~order_mask};
  for (std::size_t k = 0; k < 3; ++k) {
    nodes[k + 1] = nodes[k] + (Key{1} << key_shifts[axis_orders[tetrahedron & order_mask][k]]);
  }
  return nodes;
}

Vec3 Lattice::coordinates_of(Key node) {
  const auto coordinate = [&](std::size_t axis) {
    return static_cast<double>(node >> key_shifts[axis] & ((1 << 19) - 1)) - reach;
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

std::array<double, 4> Lattice::weights_in(Key tetrahedron, const Vec3& coordinates) {
  const Vec3 rest = coordinates - coordinates_of(tetrahedron);
  const auto& [first, second, third] = axis_orders[tetrahedron & order_mask];
  return {1 - rest[first], rest[first] - rest[second], rest[second] - rest[third], rest[third]};
}

}  // namespace shatter
