#include "cut/boolean/working_surface.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

namespace shatter {
namespace {

struct MovingCorner {
  Index position = 0;
  Index corner = 0;  ///< 3 times the face's place in the list, plus 0, 1 or 2.
  Vec3 normal;
};

/// A short move that advances about 1 along each normal, by Kaczmarz's projections.
std::optional<Vec3> common_move(std::span<const MovingCorner> corners) {
  constexpr int rounds = 40;
  constexpr double longest = 6;
  Vec3 move;
  for (int round = 0; round < rounds; ++round) {
    double worst = 0;
    for (const MovingCorner& corner : corners) {
      const double lack = std::max(0.0, 1 - dot(move, corner.normal));
      move += corner.normal * lack;
      worst = std::max(worst, lack);
    }
    if (length(move) > longest) break;
    if (worst < 0.01) return move;
  }
  return std::nullopt;
}

/// Gives the corners one moved copy of their position for each direction that they face.
void split_position(WorkingSurface& work, std::span<const MovingCorner> corners, double steps,
                    std::vector<Index>& moved_to) {
  const Index original = corners[0].position;
  for (const MovingCorner& corner : corners) {
    const MovingCorner& first = *std::ranges::find_if(corners, [&](const MovingCorner& other) {
      return dot(other.normal, corner.normal) > 0.99;
    });
    if (&first != &corner) {
      moved_to[corner.corner] = moved_to[first.corner];
      continue;
    }
    moved_to[corner.corner] =
        work.add_position(work.on_grid.positions[original] + round_each(corner.normal * steps),
                          Vec3(work.true_positions[original]));
    work.copies.push_back({moved_to[corner.corner], original});
  }
}

/// Joins an edge to its moved copy. The diagonal does not depend on the edge's direction, so the
/// strips of two faces that moved together cancel.
void add_strip(WorkingSurface& work, Edge edge, Edge moved, Origin origin) {
  const auto add = [&](const Triangle& t) {
    if (t[0] == t[1] || t[1] == t[2] || t[2] == t[0]) return;
    work.on_grid.triangles.push_back(t);
    work.origins.push_back(origin);
  };
  if (edge.from < edge.to) {
    add({edge.from, edge.to, moved.to});
    add({edge.from, moved.to, moved.from});
  } else {
    add({edge.from, edge.to, moved.from});
    add({edge.to, moved.to, moved.from});
  }
}

}  // namespace

void WorkingSurface::add_positions(const Surface& surface, const ExactGrid& grid,
                                   const Vec3& shift) {
  true_positions.insert(true_positions.end(), surface.positions.begin(), surface.positions.end());
  on_grid.positions.reserve(true_positions.size());
  for (const Vec3& point : surface.positions) on_grid.positions.push_back(grid.snap(point) + shift);
}

void WorkingSurface::add_triangles(const Surface& surface, std::span<const Origin> surface_origins,
                                   Index first) {
  on_grid.triangles.reserve(on_grid.triangles.size() + surface.triangles.size());
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    const auto& [a, b, c] = surface.triangles[t];
    if (a == b || b == c || c == a) continue;
    on_grid.triangles.push_back({first + a, first + b, first + c});
    origins.push_back(surface_origins[t]);
  }
}

Index WorkingSurface::add_position(const Vec3& grid_position, const Vec3& true_position) {
  on_grid.positions.push_back(grid_position);
  true_positions.push_back(true_position);
  return count_of(true_positions) - 1;
}

void offset_faces(WorkingSurface& work, std::span<const Index> faces, double steps) {
  Surface& surface = work.on_grid;
  std::vector<MovingCorner> corners;
  std::vector<Index> moved_to;
  for (const Index face : faces) {
    const Vec3 normal = normalized(surface.area_vector(face));
    for (const Index position : surface.triangles[face]) {
      corners.push_back({position, count_of(moved_to), normal});
      moved_to.push_back(position);
    }
  }
  std::ranges::stable_sort(corners, {}, &MovingCorner::position);
  for (auto begin = corners.begin(), end = begin; begin != corners.end(); begin = end) {
    while (end != corners.end() && end->position == begin->position) ++end;
    if (const std::optional<Vec3> move = common_move({begin, end})) {
      surface.positions[begin->position] += round_each(*move * steps);
    } else {
      split_position(work, {begin, end}, steps, moved_to);
    }
  }

  const Index first_strip = count_of(surface.triangles);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const Triangle before = surface.triangles[faces[i]];
    const Triangle after{moved_to[3 * i], moved_to[3 * i + 1], moved_to[3 * i + 2]};
    surface.triangles[faces[i]] = after;
    for (std::size_t k = 0; k < 3; ++k) {
      add_strip(work, {before[k], before[(k + 1) % 3]}, {after[k], after[(k + 1) % 3]},
                work.origins[faces[i]]);
    }
  }
  std::vector<Index> strips(surface.triangles.size() - first_strip);
  std::iota(strips.begin(), strips.end(), first_strip);
  cancel_opposites(surface.triangles, work.origins, strips);
}

void cancel_opposites(std::vector<Triangle>& triangles, std::vector<Origin>& origins,
                      std::span<const Index> suspects) {
  if (suspects.empty()) return;
  std::vector<std::tuple<Triangle, bool, Index>> keyed;
  for (const Index t : suspects) {
    Triangle key = triangles[t];
    const bool rising = int{key[0] < key[1]} + int{key[1] < key[2]} + int{key[2] < key[0]} == 2;
    std::ranges::sort(key);
    keyed.emplace_back(key, rising, t);
  }
  std::ranges::sort(keyed);

  std::vector<bool> cancelled(triangles.size());
  for (std::size_t begin = 0, end = 0; begin < keyed.size(); begin = end) {
    while (end < keyed.size() && get<0>(keyed[end]) == get<0>(keyed[begin])) ++end;
    for (std::size_t i = begin, j = end - 1; !get<1>(keyed[i]) && get<1>(keyed[j]); ++i, --j) {
      cancelled[get<2>(keyed[i])] = cancelled[get<2>(keyed[j])] = true;
    }
  }
  std::size_t kept = 0;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    if (cancelled[t]) continue;
    triangles[kept] = triangles[t];
    origins[kept++] = origins[t];
  }
  triangles.resize(kept);
  origins.resize(kept);
}

}  // namespace shatter
