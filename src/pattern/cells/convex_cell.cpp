#include "pattern/cells/convex_cell.h"

#include <algorithm>
#include <voro++/cell.hh>

namespace shatter {
namespace {

// Lengths in voro++'s units, where its tolerance is 1e-11.
constexpr double box_side = 100;
constexpr double clearance = 1e-9;    // Between a plane and any corner.
constexpr double least_depth = 1e-7;  // A plane that removes less is ignored.

struct Heights {
  double lowest = infinity, highest = -infinity, closest = infinity;
};

// voro++ stores each corner at twice its position.
Vec3 corner_of(const voro::voronoicell_neighbor& cell, int corner) {
  const double* doubled = cell.pts + 3 * static_cast<std::ptrdiff_t>(corner);
  return Vec3{doubled[0], doubled[1], doubled[2]} * 0.5;
}

[[gnu::always_inline]] inline Heights heights_above(const Plane& plane,
                                                    const voro::voronoicell_neighbor& cell) {
  Heights heights;
  for (int i = 0; i < cell.p; ++i) {
    const double height = plane.height_of(corner_of(cell, i));
    heights.lowest = std::min(heights.lowest, height);
    heights.highest = std::max(heights.highest, height);
    heights.closest = std::min(heights.closest, std::abs(height));
  }
  return heights;
}

}  // namespace

ConvexCell::ConvexCell(const Box& box)
    : cell_(std::make_unique<voro::voronoicell_neighbor>()),
      centre_(box.centre()),
      half_extent_(box.extent() * (box_side / box.size() / 2)),
      scale_(box_side / box.size()) {
  reset();
}

ConvexCell::~ConvexCell() = default;

void ConvexCell::reset() {
  const auto [x, y, z] = half_extent_;
  cell_->init(-x, x, -y, y, -z, z);
  empty_ = false;
  labels_.clear();
}

void ConvexCell::reset(std::span<const Wall> walls) {
  reset();
  for (Index i = 0; i < walls.size(); ++i) cut(walls[i].plane, i);
}

bool ConvexCell::cut(const Plane& plane, Index label) {
  if (empty()) return false;
  Plane local{plane.normal, -plane.height_of(centre_) * scale_};
  Heights heights = heights_above(local, *cell_);
  while (heights.highest > least_depth && heights.closest < clearance) {
    local.offset += 3 * clearance;
    heights = heights_above(local, *cell_);
  }
  if (!(heights.highest > least_depth)) return false;

  const auto [x, y, z] = local.normal;
  empty_ = heights.lowest >= -least_depth ||
           !cell_->nplane(x, y, z, 2 * local.offset, static_cast<int>(labels_.size()));
  labels_.push_back(label);
  return true;
}

std::span<const Vec3> ConvexCell::corners() {
  if (empty()) return {};
  corners_.resize(cell_->p);
  const double to_metres = 1 / scale_;
  for (int i = 0; i < cell_->p; ++i) corners_[i] = centre_ + corner_of(*cell_, i) * to_metres;
  return corners_;
}

// Going by corners is several times quicker than voro++'s own walks around the faces.
const int* ConvexCell::corner_of_each_face() {
  constexpr int box_sides = 6;  // voro++ numbers them from -6 to -1.
  face_corners_.assign(box_sides + labels_.size(), -1);
  int* const corners = face_corners_.data() + box_sides;
  for (int corner = 0; corner < cell_->p; ++corner) {
    for (const int face : std::span(cell_->ne[corner], cell_->nu[corner])) corners[face] = corner;
  }
  return corners;
}

std::vector<Index> ConvexCell::labels() {
  std::vector<Index> labels;
  if (empty()) return labels;
  const int* const corners = corner_of_each_face();
  labels.reserve(labels_.size());
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (corners[i] >= 0 && labels_[i] != no_index) labels.push_back(labels_[i]);
  }
  return labels;
}

double ConvexCell::volume() {
  if (empty()) return 0;
  const int* const hubs = corner_of_each_face();
  const Vec3 origin = corner_of(*cell_, 0);
  const auto at = [&](int corner) { return corner_of(*cell_, corner) - origin; };
  double sum = 0;
  for (int corner = 1; corner < cell_->p; ++corner) {
    Vec3 moment;
    for (int edge = 0; edge < cell_->nu[corner]; ++edge) {
      moment += cross(at(cell_->ed[corner][edge]), at(hubs[cell_->ne[corner][edge]]));
    }
    sum += dot(at(corner), moment);
  }
  return std::abs(sum) / (6 * scale_ * scale_ * scale_);
}

Vec3 ConvexCell::centroid() {
  Vec3 local;
  if (!empty()) cell_->centroid(local.x, local.y, local.z);
  return centre_ + local / scale_;
}

double ConvexCell::uncertainty() const { return 100 * least_depth / scale_; }

}  // namespace shatter
