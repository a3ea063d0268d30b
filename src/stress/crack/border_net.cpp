#include "stress/crack/border_net.h"

#include <unordered_map>

namespace shatter {
namespace {

using Place = CellGrid::Place;

constexpr int smoothing_rounds = 12;

/// In cells: how far a corner may move along each axis. At a half, it reaches the cell centres.
constexpr double free_travel = 0.45;
constexpr double travel_to_plane = 0.5;

/// Calls `visit(low, high)` for each of the twelve pairs of neighbouring cells around a corner.
template <typename Visit>
void for_each_pair_around(const Place& corner, Visit&& visit) {
  const Place first{corner[0] - 1, corner[1] - 1, corner[2] - 1};
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis_bit : {1, 2, 4}) {
      if ((bits & axis_bit) != 0) continue;
      visit(CellGrid::offset(first, bits), CellGrid::offset(first, bits | axis_bit));
    }
  }
}

class NetBuilder {
 public:
  explicit NetBuilder(const Territory& territory)
      : territory_(territory), grid_(territory.grid()), planes_(territory.breakage().planes) {
    for (Index index = 0; index < grid_.cell_count(); ++index) {
      const Place cell = grid_.place(index);
      const Index own = territory.piece_at(cell);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Place next = CellGrid::moved(cell, axis, 1);
        const Index other = next[axis] < grid_.counts[axis] ? territory.piece_at(next) : no_index;
        if (cell[axis] == 0) add_quad(cell, axis, no_index, own);
        if (other != own) add_quad(next, axis, own, other);
      }
    }
  }

  /// Lays corners onto the flat cracks that pass them, and evens out the steps between the rest.
  void smooth() {
    Marks pinned(places_.size());
    for (Index corner = 0; corner < count_of(places_); ++corner) {
      pinned[corner] = is_outermost(places_[corner]) || lay_on_cracks(corner);
    }
    for (int round = 0; round < smoothing_rounds; ++round) relax(pinned);
    for (BorderNet::Quad& quad : net_.quads) {
      if (quad.front != no_index && !lies_in(quad, quad.plane)) quad.plane = no_index;
    }
  }

  /// Keeps the steps, but tilts a border that runs along the body's surface out into the air,
  /// where it cannot shave that surface.
  void keep_blocks() {
    for (Index corner = 0; corner < count_of(places_); ++corner) {
      bool on_crack = false;
      Vec3 away;
      for_each_pair_around(places_[corner], [&](const Place& low, const Place& high) {
        if (territory_.piece_at(low) == territory_.piece_at(high)) return;
        const int solids = int{territory_.is_solid(low)} + int{territory_.is_solid(high)};
        on_crack = on_crack || solids == 2;
        const Vec3 upward = grid_.centre(high) - grid_.centre(low);
        if (solids == 1) away += territory_.is_solid(low) ? upward : -upward;
      });
      if (!on_crack) move(corner, net_.positions[corner] + away, 0.25);
    }
    for (BorderNet::Quad& quad : net_.quads) {
      if (quad.front != no_index) quad.plane = grid_plane_of(quad);
    }
  }

  BorderNet finish(double margin) && {
    for (std::size_t corner = 0; corner < places_.size(); ++corner) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        if (places_[corner][axis] == 0) net_.positions[corner][axis] -= margin;
        if (places_[corner][axis] == grid_.counts[axis]) net_.positions[corner][axis] += margin;
      }
    }
    return std::move(net_);
  }

 private:
  /// The face at the low end of `cell` along `axis`.
  void add_quad(const Place& cell, std::size_t axis, Index below, Index above) {
    const std::size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
    const Place along_u = CellGrid::moved(cell, u, 1);
    BorderNet::Quad quad{
        {corner_at(cell), corner_at(along_u), corner_at(CellGrid::moved(along_u, v, 1)),
         corner_at(CellGrid::moved(cell, v, 1))},
        std::min(below, above),
        std::max(below, above)};
    if (below > above) std::swap(quad.corners[1], quad.corners[3]);
    quad.plane = quad.front == no_index
                     ? grid_plane_of(quad)
                     : territory_.plane_between(CellGrid::moved(cell, axis, -1), cell);
    net_.quads.push_back(quad);
  }

  Index corner_at(const Place& place) {
    const auto [found, is_new] = corner_of_.emplace(grid_.corner_index(place), count_of(places_));
    if (is_new) {
      places_.push_back(place);
      net_.positions.push_back(grid_.corner(place));
    }
    return found->second;
  }

  [[nodiscard]] bool is_outermost(const Place& corner) const {
    return !grid_.has(corner) || corner[0] == 0 || corner[1] == 0 || corner[2] == 0;
  }

  /// A number for the layer of the grid that a quad lies in and the way that it faces, if it does.
  [[nodiscard]] Index grid_plane_of(const BorderNet::Quad& quad) const {
    const auto& [a, b, c, d] = quad.corners;
    const std::vector<Vec3>& at = net_.positions;
    const Vec3 normal = cross(at[c] - at[a], at[d] - at[b]);
    const std::size_t axis = max_axis(abs_each(normal));
    for (const Index corner : quad.corners) {
      if (at[corner][axis] != grid_.corner(places_[a])[axis]) return no_index;
    }
    return static_cast<Index>(6 * places_[a][axis] + 2 * axis + (normal[axis] > 0 ? 1 : 0));
  }

  [[nodiscard]] bool lies_in(const BorderNet::Quad& quad, Index plane) const {
    return plane != no_index &&
           std::all_of(quad.corners.begin(), quad.corners.end(), [&](Index corner) {
             return std::abs(planes_[plane].height_of(net_.positions[corner])) <
                    1e-9 * grid_.step.x;
           });
  }

  void move(Index corner, const Vec3& target, double travel) {
    const Vec3 home = grid_.corner(places_[corner]);
    const Vec3 reach = grid_.step * travel;
    net_.positions[corner] = max_each(home - reach, min_each(home + reach, target));
  }

  /// Returns whether any flat crack passes the corner.
  bool lay_on_cracks(Index corner) {
    std::vector<Index> planes;
    Vec3 sum;
    for_each_pair_around(places_[corner], [&](const Place& low, const Place& high) {
      if (territory_.piece_at(low) == territory_.piece_at(high)) return;
      const Index plane = territory_.plane_between(low, high);
      if (plane == no_index) return;
      planes.push_back(plane);
      const double from = planes_[plane].height_of(grid_.centre(low));
      const double to = planes_[plane].height_of(grid_.centre(high));
      sum += lerp(grid_.centre(low), grid_.centre(high), from / (from - to));
    });
    if (planes.empty()) return false;
    net_.positions[corner] = sum / count_of(planes);

    // Projecting in turn onto each plane and into the corner's box ends on all, if they meet there.
    std::sort(planes.rbegin(), planes.rend());
    planes.erase(std::unique(planes.begin(), planes.end()), planes.end());
    for (int round = 0; round < 200; ++round) {
      double farthest = 0;
      for (const Index index : planes) {
        const double height = planes_[index].height_of(net_.positions[corner]);
        farthest = std::max(farthest, std::abs(height));
        move(corner, net_.positions[corner] - planes_[index].normal * height, travel_to_plane);
      }
      if (farthest < 1e-12 * grid_.step.x) break;
    }
    return true;
  }

  void relax(const Marks& pinned) {
    std::vector<Vec3> sums(places_.size());
    std::vector<int> counts(places_.size());
    for (const BorderNet::Quad& quad : net_.quads) {
      if (quad.front == no_index) continue;
      Vec3 centre;
      for (const Index corner : quad.corners) centre += net_.positions[corner] * 0.25;
      for (const Index corner : quad.corners) {
        sums[corner] += centre;
        ++counts[corner];
      }
    }
    for (Index corner = 0; corner < count_of(places_); ++corner) {
      if (!pinned[corner]) move(corner, sums[corner] / counts[corner], free_travel);
    }
  }

  const Territory& territory_;
  const CellGrid& grid_;
  const std::vector<Plane>& planes_;
  BorderNet net_;
  std::vector<Place> places_;  ///< Per position.
  std::unordered_map<Index, Index> corner_of_;
};

}  // namespace

BorderNet border_net(const Territory& territory, CrackFaces faces, double margin) {
  NetBuilder builder(territory);
  if (faces == CrackFaces::smooth) builder.smooth();
  if (faces == CrackFaces::blocky) builder.keep_blocks();
  return std::move(builder).finish(margin);
}

}  // namespace shatter
