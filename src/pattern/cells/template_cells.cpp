#include "pattern/cells/template_cells.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "geometry/disjoint_sets.h"
#include "geometry/measure.h"
#include "geometry/search/bvh.h"
#include "pattern/cells/convex_cell.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

// The triangles of one cell that lie in one plane.
struct CellFace {
  Index cell = 0;
  Wall wall;
  AreaSum sum;
  std::vector<Vec3> corners;  // Three for each triangle.
  Box box;
};

bool lies_in(const Plane& plane, std::span<const Vec3> points, double tolerance) {
  return std::ranges::all_of(
      points, [&](const Vec3& point) { return std::abs(plane.height_of(point)) <= tolerance; });
}

// Rounding can turn a thin triangle any way, and its plane must not then cut into the cell.
bool is_stray_sliver(const std::array<Vec3, 3>& corners, std::span<const Vec3> cell,
                     double tolerance) {
  const Vec3 twice_area = double_area_vector(corners[0], corners[1], corners[2]);
  const double size = bounds_of(corners).size();
  if (length(twice_area) <= 0.2 * tolerance * size) return true;
  const Plane plane = plane_through(corners[0], normalized(twice_area));
  return length(twice_area) < 20 * tolerance * size &&
         std::ranges::any_of(
             cell, [&](const Vec3& point) { return plane.height_of(point) > 20 * tolerance; });
}

// Large triangles come first, because rounding tilts them least.
std::vector<CellFace> faces_of(Surface surface, Index cell, double tolerance) {
  if (volume_of(surface) < 0) flip(surface);
  std::vector<Index> order(surface.triangles.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::vector<double> areas(order.size());
  for (const Index t : order) areas[t] = length(surface.area_vector(t));
  std::ranges::stable_sort(order, {}, [&](Index t) { return -areas[t]; });
  std::vector<CellFace> faces;
  for (const Index t : order) {
    const std::array<Vec3, 3> corners = surface.corners(t);
    const Vec3 area = surface.area_vector(t);
    auto face = std::ranges::find_if(faces, [&](const CellFace& known) {
      return dot(known.wall.plane.normal, area) > 0.9 * areas[t] &&
             lies_in(known.wall.plane, corners, tolerance);
    });
    if (face == faces.end()) {
      if (is_stray_sliver(corners, surface.positions, tolerance)) continue;
      face = faces.insert(faces.end(), {cell});
    }
    face->sum.add_triangle(corners[0], corners[1], corners[2]);
    face->wall.plane =
        plane_through(face->sum.moment / face->sum.area, normalized(face->sum.vector));
    face->corners.insert(face->corners.end(), corners.begin(), corners.end());
    face->box.add(bounds_of(corners).padded(tolerance));
  }
  return faces;
}

bool is_coplanar(const CellFace& larger, const CellFace& smaller, double tolerance) {
  const Plane& plane = larger.wall.plane;
  return std::abs(dot(plane.normal, smaller.wall.plane.normal)) > 0.999 &&
         lies_in(plane, smaller.corners, tolerance);
}

// `faces` are in order of falling area, here and below.
void join_touching(const std::vector<CellFace>& faces, double tolerance, DisjointSets& coplanar) {
  std::vector<Box> boxes;
  boxes.reserve(faces.size());
  for (const CellFace& face : faces) boxes.push_back(face.box);
  const Bvh bvh(boxes);
  for (Index i = 0; i < faces.size(); ++i) {
    bvh.near(boxes[i], [&](Index j) {
      if (j > i && boxes[j].overlaps(boxes[i]) && is_coplanar(faces[i], faces[j], tolerance))
        coplanar.join(i, j);
    });
  }
}

// A wall of a gap runs on past the face that it came from, and may meet others in its plane.
// Rounding tilts it, so it is allowed to miss them by more.
void join_bare(const std::vector<CellFace>& faces, std::span<const Index> bare, double tolerance,
               DisjointSets& coplanar) {
  std::vector<Index> distinct;
  for (const Index i : bare) {
    const auto match = std::ranges::find_if(
        distinct, [&](Index known) { return is_coplanar(faces[known], faces[i], tolerance); });
    if (match == distinct.end()) {
      distinct.push_back(i);
    } else {
      coplanar.join(*match, i);
    }
  }
}

bool has_facet(const Region& cell, Facet facet) {
  return std::ranges::any_of(cell.walls, [&](const Wall& wall) { return wall.facet == facet; });
}

// Gives each set of coplanar faces the plane of its largest and one facet, and the cells their
// walls.
void share_planes(std::vector<CellFace>& faces, DisjointSets& coplanar,
                  std::vector<Region>& cells) {
  std::ranges::fill(cells, Region{});
  WallMaker maker;
  for (Index i = 0; i < faces.size(); ++i) {
    Wall& wall = faces[i].wall;
    const Index root = coplanar.find(i);
    const Wall shared = root == i ? maker.make(wall.plane) : faces[root].wall;
    wall = dot(shared.plane.normal, wall.plane.normal) > 0 ? shared : from_other_side(shared);
    Region& cell = cells[faces[i].cell];
    if (!has_facet(cell, wall.facet)) cell.walls.push_back(wall);
    cell.bounds.add(faces[i].box);
  }
}

// The planes of a mesh enclose its own volume only if it is convex and closed.
void check_convex(const TemplateCell& cell, const Region& region, double tolerance,
                  std::string_view file) {
  const double volume = std::abs(volume_of(cell.surface));
  const Box bounds = bounds_of(cell.surface.positions);
  ConvexCell shape(bounds.padded(bounds.size() + tolerance));
  shape.reset(region.walls);
  if (std::abs(shape.volume() - volume) <= tolerance * area_of(cell.surface)) return;
  fail(ErrorKind::input,
       "{}: the cell \"{}\" is not convex, or not closed; split it into convex parts, or cut with "
       "it by pattern = \"cutter\"",
       file, cell.name);
}

// Whether one of the cell's walls has all of `points` above it. Most pairs of cells have one.
bool is_walled_off(const Region& cell, std::span<const Vec3> points, double tolerance) {
  return std::ranges::any_of(cell.walls, [&](const Wall& wall) {
    return std::ranges::all_of(
        points, [&](const Vec3& point) { return wall.plane.height_of(point) > -tolerance; });
  });
}

void check_apart(std::span<const TemplateCell> cells, const PlaneSets& sets, const Bvh& bvh,
                 std::string_view file) {
  const double slack = 2 * sets.tolerance;
  parallel_blocks(cells.size(), 64, [&](std::size_t begin, std::size_t end) {
    ConvexCell common(space_around(sets.bounds));
    for (std::size_t i = begin; i < end; ++i) {
      const Region& own = sets.cells[i];
      bvh.near(own.bounds, [&](Index j) {
        const Region& other = sets.cells[j];
        if (j <= i || !other.bounds.overlaps(own.bounds) ||
            is_walled_off(own, cells[j].surface.positions, slack) ||
            is_walled_off(other, cells[i].surface.positions, slack)) {
          return;
        }
        common.reset(own.walls);
        for (const Wall& wall : other.walls)
          common.cut({wall.plane.normal, wall.plane.offset - slack}, no_index);
        if (common.empty()) return;
        fail(ErrorKind::input, "{}: the cells \"{}\" and \"{}\" overlap; move or trim one of them",
             file, cells[i].name, cells[j].name);
      });
    }
  });
}

// The area of `face` that the cells across its plane lie against.
double covered_area(const CellFace& face, const PlaneSets& sets, const Bvh& bvh) {
  double area = 0;
  ConvexPolygon polygon, clipped;
  bvh.near(face.box, [&](Index cell) {
    const Facet across = other_side(face.wall.facet);
    if (!has_facet(sets.cells[cell], across)) return;
    for (auto first = face.corners.begin(); first != face.corners.end(); first += 3) {
      polygon.assign(first, first + 3);
      for (const Wall& wall : sets.cells[cell].walls) {
        if (wall.facet == across) continue;
        keep_below(polygon, wall.plane, clipped);
        polygon.swap(clipped);
      }
      area += area_sum(polygon).area;
    }
  });
  return area;
}

Bvh bvh_of_cells(const PlaneSets& sets) {
  std::vector<Box> boxes;
  boxes.reserve(sets.cells.size());
  for (const Region& cell : sets.cells)
    boxes.push_back(cell.bounds.empty() ? Box{{}, {}} : cell.bounds);
  return Bvh(boxes);
}

// A node of a binary space partition by the bare faces.
struct GapNode {
  Region region;
  std::vector<BareFace> faces;

  [[nodiscard]] GapNode below(const Wall& wall, double tolerance) const {
    GapNode child{region};
    child.region.walls.push_back(wall);
    ConvexPolygon part;
    for (const BareFace& face : faces) {
      if (face.wall.facet / 2 == wall.facet / 2) continue;
      // A face that only ends at the wall is left out, but one that runs close along it is not.
      const bool is_along = std::abs(dot(face.wall.plane.normal, wall.plane.normal)) > 0.999;
      keep_below(face.polygon, {wall.plane.normal, wall.plane.offset - (is_along ? 0 : tolerance)},
                 part);
      if (part.size() >= 3) child.faces.push_back({face.wall, part});
    }
    return child;
  }
};

}  // namespace

PlaneSets to_plane_sets(std::span<const TemplateCell> cells, std::string_view file) {
  PlaneSets sets{std::vector<Region>(cells.size())};
  for (const TemplateCell& cell : cells) sets.bounds.add(bounds_of(cell.surface.positions));
  const double size = sets.bounds.size();
  if (!(size > 0)) fail(ErrorKind::input, "{} holds no cell with any volume", file);
  // Modelling programs keep floats, and often write six decimals.
  const double farthest = std::max(length(sets.bounds.min), length(sets.bounds.max));
  sets.tolerance = 1e-6 * size + 3e-7 * farthest + std::min(3e-6, 1e-4 * size);

  std::vector<CellFace> faces;
  for (Index i = 0; i < cells.size(); ++i) {
    std::ranges::move(faces_of(cells[i].surface, i, sets.tolerance), std::back_inserter(faces));
  }
  std::ranges::stable_sort(faces, {}, [](const CellFace& face) { return -face.sum.area; });
  DisjointSets coplanar(faces.size());
  join_touching(faces, sets.tolerance, coplanar);
  share_planes(faces, coplanar, sets.cells);

  parallel_for(cells.size(), [&](std::size_t i) {
    if (!sets.cells[i].walls.empty()) check_convex(cells[i], sets.cells[i], sets.tolerance, file);
  });
  const Bvh bvh = bvh_of_cells(sets);
  check_apart(cells, sets, bvh, file);

  std::vector<Index> bare;
  for (Index i = 0; i < faces.size(); ++i) {
    const double uncovered = faces[i].sum.area - covered_area(faces[i], sets, bvh);
    if (uncovered > 4 * sets.tolerance * faces[i].box.size()) bare.push_back(i);
  }
  join_bare(faces, bare, 10 * sets.tolerance, coplanar);
  share_planes(faces, coplanar, sets.cells);
  for (const Index i : bare) {
    const CellFace& face = faces[i];
    for (auto first = face.corners.begin(); first != face.corners.end(); first += 3) {
      sets.bare_faces.push_back({face.wall, {first, first + 3}});
    }
  }
  std::erase_if(sets.cells, [](const Region& cell) { return cell.walls.empty(); });
  return sets;
}

std::vector<Region> gaps_around(const PlaneSets& sets, const Box& space) {
  const Bvh bvh = bvh_of_cells(sets);
  const auto in_a_cell = [&](const Vec3& point) {
    bool found = false;
    bvh.near({point, point}, [&](Index cell) {
      found |= std::ranges::all_of(sets.cells[cell].walls, [&](const Wall& wall) {
        return wall.plane.height_of(point) <= sets.tolerance / 4;
      });
    });
    return found;
  };

  // A leaf that no bare face runs through is either all gap or all cells.
  std::vector<Region> gaps;
  std::vector<GapNode> pending{{Region{.group = rest_group}, sets.bare_faces}};
  ConvexCell shape(space);
  while (!pending.empty()) {
    GapNode node = std::move(pending.back());
    pending.pop_back();
    shape.reset(node.region.walls);
    if (shape.empty()) continue;
    if (!node.faces.empty()) {
      pending.push_back(node.below(node.faces.front().wall, sets.tolerance));
      pending.push_back(node.below(from_other_side(node.faces.front().wall), sets.tolerance));
    } else if (!in_a_cell(shape.centroid())) {
      gaps.push_back(std::move(node.region));
    }
  }
  return gaps;
}

}  // namespace shatter
