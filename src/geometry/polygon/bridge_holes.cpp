// Follows David Eberly's "Triangulation by Ear Clipping": look right from a hole's rightmost
// corner.

#include <algorithm>

#include "geometry/box.h"
#include "geometry/polygon/rings.h"

namespace shatter {
namespace {

/// Whether `direction` leaves a corner into the inside of its ring.
bool opens_toward(const Rings& rings, Index corner, Vec2 direction) {
  const Vec2 ahead = rings[rings[corner].next].at - rings[corner].at;
  const Vec2 behind = rings[rings[corner].previous].at - rings[corner].at;
  const bool left_of_ahead = cross(ahead, direction) >= 0;
  const bool right_of_behind = cross(direction, behind) >= 0;
  return cross(ahead, behind) > 0 ? left_of_ahead && right_of_behind
                                  : left_of_ahead || right_of_behind;
}

/// The corner among `targets` that a bridge from `from` can reach, or no_index.
Index find_landing(const Rings& rings, const std::vector<Index>& targets, Vec2 from) {
  const auto level_with_ray = [&](Index corner) {
    const Vec2 at = rings[corner].at;
    return Vec2{at.x, std::abs(at.y - from.y) <= rings.tolerance ? from.y : at.y};
  };
  double hit_x = infinity;
  Index landing = no_index;
  for (const Index corner : targets) {
    const Vec2 a = level_with_ray(corner);
    const Vec2 b = level_with_ray(rings[corner].next);
    if (a.y > from.y || b.y < from.y || a.y == b.y) continue;
    const double x = b.y == from.y ? b.x : a.x + (from.y - a.y) / (b.y - a.y) * (b.x - a.x);
    if (x < from.x - rings.tolerance || x >= hit_x) continue;
    hit_x = x;
    const bool take_start = a.y == from.y || (b.y != from.y && a.x > b.x);
    landing = take_start ? corner : rings[corner].next;
  }
  if (landing == no_index || length(rings[landing].at - from) <= rings.tolerance) return landing;

  // A corner in the triangle between the ray and that landing hides it. The one nearest in angle to
  // the ray is in plain view.
  const Vec2 far = level_with_ray(landing) - from;
  const Vec2 hit{hit_x - from.x, 0};
  const double side = far.y < 0 ? -1 : 1;
  const double slack = rings.tolerance * length(far);
  Vec2 best = far;
  bool best_opens = opens_toward(rings, landing, far * -1.0);
  for (const Index corner : targets) {
    const Vec2 p = level_with_ray(corner) - from;
    if (p.x <= 0 || p.x > std::max(far.x, hit.x) || side * p.y < 0) continue;
    if (side * cross(p, far) < -slack || side * cross(far - hit, p - hit) < -slack) continue;
    if (!opens_toward(rings, corner, p * -1.0)) continue;
    const double lower = side * cross(p, best);
    if (!best_opens || lower > slack || (lower >= -slack && p.x < best.x)) {
      landing = corner;
      best = p;
      best_opens = true;
    }
  }
  return landing;
}

void add_bridge(Rings& rings, Index hole, Index landing) {
  const Index hole_copy = count_of(rings.corners);
  const Index landing_copy = hole_copy + 1;
  rings.corners.push_back(rings[hole]);
  rings.corners.push_back(rings[landing]);
  rings.link(rings[hole].previous, hole_copy);
  rings.link(hole_copy, landing_copy);
  rings.link(landing_copy, rings[landing].next);
  rings.link(landing, hole);
}

void append_ring(const Rings& rings, Index start, std::vector<Index>& corners) {
  Index corner = start;
  do {
    corners.push_back(corner);
    corner = rings[corner].next;
  } while (corner != start);
}

}  // namespace

std::vector<Index> bridge_holes(Rings& rings) {
  std::vector<Index> outlines;
  std::vector<Index> holes;
  std::vector<Index> targets;
  std::vector<bool> seen(rings.corners.size());
  for (Index start = 0; start < seen.size(); ++start) {
    if (seen[start]) continue;
    double twice_area = 0;
    double perimeter = 0;
    Index rightmost = start;
    for (Index corner = start; !seen[corner]; corner = rings[corner].next) {
      seen[corner] = true;
      const Vec2 a = rings[corner].at;
      const Vec2 b = rings[rings[corner].next].at;
      twice_area += cross(a - rings[start].at, b - a);
      perimeter += std::abs(b.x - a.x) + std::abs(b.y - a.y);
      const double lead = a.x - rings[rightmost].at.x;
      if (lead > 0 || (lead == 0 && opens_toward(rings, corner, {1, 0}))) rightmost = corner;
    }
    const double noise = rings.tolerance * perimeter;
    (twice_area < -noise ? holes : outlines).push_back(rightmost);
    if (twice_area > noise) append_ring(rings, start, targets);
  }

  std::ranges::stable_sort(holes, [&](Index a, Index b) { return rings[a].at.x > rings[b].at.x; });
  for (const Index hole : holes) {
    const Index landing = find_landing(rings, targets, rings[hole].at);
    if (landing == no_index) {
      outlines.push_back(hole);
      continue;
    }
    append_ring(rings, hole, targets);
    targets.push_back(count_of(rings.corners));
    targets.push_back(count_of(rings.corners) + 1);
    add_bridge(rings, hole, landing);
  }
  return outlines;
}

}  // namespace shatter
