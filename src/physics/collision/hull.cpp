#include "physics/collision/hull.h"

#include <algorithm>
#include <numeric>

#include "geometry/measure.h"
#include "physics/bullet/principal_axes.h"

namespace shatter {
namespace {

using IndexLanes = std::int32_t __attribute__((vector_size(16)));

constexpr double margin_share = 0.015;  ///< Of a hull's size: too little rounding to see.

/// The share of its least half-width that a shape may give to its margin, and keep a solid core.
constexpr double greatest_margin_share = 0.4;

/// Hardly any Voronoi cell is flatter than this; a tile, a plank or a piece of a pane is.
constexpr double gauge_per_thickness = 5;

/// A sheet with no thickness still needs gaps that single precision can tell.
constexpr double least_gauge_share = 0.005;

constexpr double plate_ratio = 20;  ///< Of width to thickness.

constexpr double face_flatness = 0.002;  ///< Of the gauge: corners this level make one face.

Lanes lane_max(Lanes a, Lanes b) { return a > b ? a : b; }
Lanes lane_min(Lanes a, Lanes b) { return a < b ? a : b; }
float greatest_lane(Lanes v) { return std::max(std::max(v[0], v[1]), std::max(v[2], v[3])); }

/// The rim of some triangles that make a disc. It is empty if they make none.
std::vector<std::uint8_t> rim_of(std::span<const Triangle> patch) {
  std::array<std::uint64_t, Hull::most_vertices> heads{};
  for (const Triangle& t : patch) {
    for (std::size_t k = 0; k < 3; ++k) heads[t[k]] |= std::uint64_t{1} << t[(k + 1) % 3];
  }
  std::array<Index, Hull::most_vertices> next{};
  std::size_t sides = 0;
  Index start = 0;
  for (const Triangle& t : patch) {
    for (std::size_t k = 0; k < 3; ++k) {
      if ((heads[t[(k + 1) % 3]] >> t[k] & 1) != 0) continue;
      next[start = t[k]] = t[(k + 1) % 3];
      ++sides;
    }
  }
  std::vector<std::uint8_t> rim{static_cast<std::uint8_t>(start)};
  while (next[rim.back()] != start && rim.size() <= sides) {
    rim.push_back(static_cast<std::uint8_t>(next[rim.back()]));
  }
  if (rim.size() != sides) rim.clear();
  return rim;
}

}  // namespace

Hull::Hull(std::span<const Vec3> core, double margin) : count_(count_of(core)), margin_(margin) {
  centre_ = std::accumulate(core.begin(), core.end(), Vec3{}) / count_;
  core_ = blocks_of(core);
  for (const Vec3& point : core) radius_ = std::max(radius_, distance(point, centre_));
  gauge_ = size_ = size_per_radius * (radius_ + margin);
  thickness_ = 2 * margin;
}

Hull::Blocks Hull::blocks_of(std::span<const Vec3> points) const {
  Blocks blocks((points.size() + 3) / 4);
  for (std::size_t i = 0; i < blocks.size() * 4; ++i) {
    const Vec3f point = to_float(points[i < points.size() ? i : 0] - centre_);
    blocks[i / 4].x[i % 4] = point.x;
    blocks[i / 4].y[i % 4] = point.y;
    blocks[i / 4].z[i % 4] = point.z;
  }
  return blocks;
}

// Squeezing along the principal axes keeps faces flat and moves each in by nearly the same depth,
// whether the hull is a block, a plate or a needle. The margin is the mean of those depths.
Hull Hull::filling(const Surface& convex, double widest_margin) {
  const MassProperties mass = mass_properties(convex);
  if (!(mass.volume > 0)) return {convex.positions, 0};
  const Mat3 to_world = to_matrix(principal_axes(mass.inertia).rotation);
  const Mat3 to_axes = transposed(to_world);
  Box box;
  for (const Vec3& point : convex.positions) box.add(to_axes * (point - mass.centre));
  const Vec3 half = box.extent() / 2;
  const double thinnest = std::min({half.x, half.y, half.z});
  const double depth =
      std::min({margin_share * box.size(), greatest_margin_share * thinnest, widest_margin});
  const Mat3 squeeze =
      to_world * diagonal_matrix({depth / half.x, depth / half.y, depth / half.z}) * to_axes;

  Hull hull;
  hull.count_ = count_of(convex.positions);
  hull.centre_ = mass.centre;
  hull.margin_ = mass.volume * trace(squeeze) / area_of(convex);
  std::vector<Vec3> core = convex.positions;
  for (Vec3& point : core) {
    const Vec3 move = squeeze * (point - mass.centre);
    point -= move;
    hull.overhang_ = std::max(hull.overhang_, length(move) - hull.margin_);
    hull.radius_ = std::max(hull.radius_, distance(point, mass.centre));
  }
  hull.core_ = hull.blocks_of(core);
  hull.corners_ = hull.blocks_of(convex.positions);
  hull.size_ = size_per_radius * (hull.radius_ + hull.margin_);
  hull.thickness_ = 2 * thinnest;
  hull.gauge_ =
      std::clamp(gauge_per_thickness * hull.thickness_, least_gauge_share * hull.size_, hull.size_);
  const std::size_t through = max_axis(-half);
  if (std::min(half[(through + 1) % 3], half[(through + 2) % 3]) > plate_ratio * thinnest) {
    hull.flat_axis_ = to_axes.rows[through];
  }
  hull.find_faces(convex);
  return hull;
}

Hull Hull::triangle(const std::array<Vec3, 3>& corners,
                    const std::array<std::optional<Vec3>, 3>& wings, double least_size) {
  Hull hull(corners, 0);
  hull.gauge_ = hull.size_ = std::max(hull.size_, least_size);
  hull.corners_ = hull.core_;
  const Vec3 normal = normalized(double_area_vector(corners[0], corners[1], corners[2]));
  hull.add_face(normal, std::array<std::uint8_t, 3>{0, 1, 2});
  hull.add_face(-normal, std::array<std::uint8_t, 3>{2, 1, 0});
  for (std::size_t k = 0; k < 3; ++k) {
    hull.wings_.push_back(wings[k].value_or(corners[(k + 2) % 3]) - hull.centre_);
  }
  return hull;
}

Hull Hull::sharp() const {
  Hull hull = *this;
  if (corners_.empty()) return hull;
  hull.core_ = corners_;
  hull.margin_ = hull.overhang_ = 0;
  return hull;
}

void Hull::add_face(const Vec3& normal, std::span<const std::uint8_t> loop) {
  Face face{to_float(normal), static_cast<std::uint16_t>(loops_.size()),
            static_cast<std::uint16_t>(loop.size())};
  for (const std::uint8_t vertex : loop) face.vertices |= std::uint64_t{1} << vertex;
  loops_.insert(loops_.end(), loop.begin(), loop.end());
  faces_.push_back(face);
}

// The largest triangles, whose normals are the surest, gather those that lie in their planes.
void Hull::find_faces(const Surface& convex) {
  struct Loose {
    Triangle triangle;
    Vec3 area;
  };
  std::vector<Loose> left;
  for (std::size_t t = 0; t < convex.triangles.size(); ++t) {
    left.push_back({convex.triangles[t], convex.area_vector(t)});
  }
  std::ranges::stable_sort(left, {}, [](const Loose& t) { return length_squared(t.area); });
  std::vector<Triangle> patch;
  while (!left.empty()) {
    const Triangle seed = left.back().triangle;
    const Vec3 normal = normalized(left.back().area);
    left.pop_back();
    const double level = dot(convex.positions[seed[0]], normal) - face_flatness * gauge_;
    const auto is_level = [&](Index v) { return dot(convex.positions[v], normal) >= level; };
    patch = {seed};
    std::erase_if(left, [&](const Loose& t) {
      const bool joins = dot(t.area, normal) >= 0 && std::ranges::all_of(t.triangle, is_level);
      if (joins) patch.push_back(t.triangle);
      return joins;
    });
    std::vector<std::uint8_t> rim = rim_of(patch);
    if (rim.size() < 3) rim = rim_of(std::span(patch).first(1));
    if (rim.size() >= 3) add_face(normal, rim);
  }
}

Index Hull::farthest(const Blocks& blocks, const Vec3& direction) const {
  const Vec3f d = to_float(direction);
  Lanes most = blocks[0].along(d);
  IndexLanes index{0, 1, 2, 3};
  IndexLanes best = index;
  for (const Block& block : std::span(blocks).subspan(1)) {
    const Lanes reach = block.along(d);
    index += 4;
    best = reach > most ? index : best;
    most = lane_max(reach, most);
  }
  const int low = most[1] > most[0] ? 1 : 0;
  const int high = most[3] > most[2] ? 3 : 2;
  const auto found = static_cast<Index>(best[most[high] > most[low] ? high : low]);
  return found < count_ ? found : 0;
}

double Hull::extent_along(const Vec3& unit_direction) const {
  if (corners_.empty()) return dot(vertex(support(unit_direction)), unit_direction) + margin_;
  return dot(corner(farthest(corners_, unit_direction)), unit_direction);
}

const Hull::Face& Hull::face_towards(const Vec3& direction) const {
  constexpr float elsewhere = 0.5F;  // Counts against a face that lacks the corner.
  const Index tip = farthest(corners_, direction);
  const Vec3f d = to_float(direction);
  const Face* best = faces_.data();
  float most = -2;
  for (const Face& face : faces_) {
    const float facing = face.normal.x * d.x + face.normal.y * d.y + face.normal.z * d.z -
                         ((face.vertices >> tip & 1) != 0 ? 0 : elsewhere);
    best = facing > most ? &face : best;
    most = std::max(most, facing);
  }
  return *best;
}

Box Hull::bounds(const Mat3& turn) const {
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3f d = to_float(turn.rows[axis]);
    Lanes low = core_[0].along(d);
    Lanes high = low;
    for (const Block& block : std::span(core_).subspan(1)) {
      const Lanes reach = block.along(d);
      low = lane_min(low, reach);
      high = lane_max(high, reach);
    }
    box.min[axis] = -greatest_lane(-low);
    box.max[axis] = greatest_lane(high);
  }
  return box.padded(margin_);
}

}  // namespace shatter
