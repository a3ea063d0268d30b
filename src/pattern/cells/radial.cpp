#include "pattern/cells/radial.h"

#include <algorithm>

#include "pattern/cells/flat_cells.h"

namespace shatter {
namespace {

struct WebShape {
  int rays = 0, rings = 0;
  double outer_radius = 0;
  double jitter = 0, forks = 0;
  int spare_cells = 0;  // How many more than rays and rings make there may be.
};

// A crack that runs outward, in the plane of the pane and with the hit as the origin.
struct Ray {
  Vec2 tip, direction;
  Wall wall;     // For the cells on its clockwise side.
  Random waves;  // Shifts the rings along it, alike on both sides.
};

// The strip between two rays, from the ring that was last drawn across it.
struct Sector {
  Ray first, second;  // Counter-clockwise.
  std::optional<Wall> inner;
  int ring = 1;
  int forks_behind = 0;
};

// Draws the cracks. Rays never converge and rings never cross, so every cell is convex.
class Web {
 public:
  Web(const WebShape& shape, const Vec3& centre, const Vec3& axis, Random random)
      : shape_(shape), centre_(centre), plane_(tangents_of(axis)), random_(random) {}

  std::vector<Region> draw() {
    // Three or four rays have little room to move before a sector passes half a turn.
    const double sway = std::min(0.5 * shape_.jitter, 0.22 * shape_.rays - 0.5);
    const double phase = shape_.jitter > 0 ? random_.uniform() : 0;
    std::vector<Ray> rays;
    for (int i = 0; i < shape_.rays; ++i) {
      const double angle = 2 * pi * (i + phase + 0.9 * random_.uniform(-sway, sway)) / shape_.rays;
      rays.push_back(make_ray({}, {std::cos(angle), std::sin(angle)}));
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
      sectors_.push_back({rays[i], rays[(i + 1) % rays.size()]});
    }
    // Ring by ring, so that a limit on forks falls evenly all round.
    while (!sectors_.empty()) {
      std::vector<Sector> current;
      current.swap(sectors_);
      for (const Sector& sector : current) advance(sector);
    }
    return std::move(cells_);
  }

 private:
  // A wall through `point`, with the cell on the right of `direction`.
  Wall make_wall(Vec2 point, Vec2 direction) {
    const auto lift = [&](Vec2 flat) { return plane_.u * flat.x + plane_.v * flat.y; };
    const Vec3 left = normalized(lift({-direction.y, direction.x}));
    return walls_.make(plane_through(centre_ + lift(point), left));
  }

  Ray make_ray(Vec2 start, Vec2 direction) {
    return {start, direction, make_wall(start, direction), Random(random_.bits())};
  }

  // Rings crowd together near the hit. `ring` need not be whole.
  [[nodiscard]] double radius_of(double ring) const {
    return shape_.outer_radius * std::pow(ring / shape_.rings, 1.6);
  }

  // Moves a ray's tip out to a ring, staggered by up to 1 either way.
  void extend(Ray& ray, int ring, double stagger) const {
    const double wave = ray.waves.fork(ring).uniform(-1, 1);
    const double radius = radius_of(ring + shape_.jitter * (0.25 * wave + 0.24 * stagger));
    const double along = dot(ray.tip, ray.direction);
    const double beyond = radius * radius - dot(ray.tip, ray.tip);
    ray.tip = ray.tip + ray.direction * (std::sqrt(along * along + beyond) - along);
  }

  void advance(Sector sector) {
    Region cell;
    cell.walls = {from_other_side(sector.first.wall), sector.second.wall};
    if (sector.inner) cell.walls.push_back(*sector.inner);
    // Real rings have gaps, which leave long daggers.
    if (sector.ring > 1 && sector.ring < shape_.rings && random_.uniform() < 0.4 * shape_.jitter) {
      ++sector.ring;
      ++shape_.spare_cells;
    }
    if (sector.ring <= shape_.rings) {
      const double stagger = random_.uniform(-1, 1);
      extend(sector.first, sector.ring, stagger);
      extend(sector.second, sector.ring, stagger);
      cell.walls.push_back(make_wall(sector.first.tip, sector.first.tip - sector.second.tip));
      sector.inner = from_other_side(cell.walls.back());
      ++sector.ring;
      fork_or_continue(sector);
    }
    cells_.push_back(std::move(cell));
  }

  void fork_or_continue(Sector sector) {
    const double width = length(sector.second.tip - sector.first.tip);
    const double depth = radius_of(sector.ring) - radius_of(sector.ring - 1);
    const int new_cells = shape_.rings + 2 - sector.ring;
    if (sector.forks_behind < 2 && width > 0.35 * depth && new_cells <= shape_.spare_cells &&
        random_.uniform() < shape_.forks) {
      shape_.spare_cells -= new_cells;
      ++sector.forks_behind;
      // A branch leaves one of the rays at a sharp angle, or starts on the ring between them.
      const double from = std::clamp(random_.uniform(-1, 2), 0.0, 1.0);
      const double place = from == 0 || from == 1 ? from : 0.3 + 0.4 * from;
      const double aim = 0.5 + (0.5 - place) * random_.uniform(0.4, 0.9);
      const Vec2 direction = sector.first.direction * (1 - aim) + sector.second.direction * aim;
      const Ray branch = make_ray(sector.first.tip * (1 - place) + sector.second.tip * place,
                                  direction / length(direction));
      sectors_.push_back(sector);
      sectors_.back().second = branch;
      sector.first = branch;
    }
    sectors_.push_back(sector);
  }

  WebShape shape_;
  Vec3 centre_;
  Tangents plane_;
  Random random_;
  WallMaker walls_;
  std::vector<Sector> sectors_;
  std::vector<Region> cells_;
};

// How far from the axis the part that breaks reaches.
double reach_across(const Layout& layout, const Vec3& centre, const Vec3& axis) {
  const auto farthest = [&](std::span<const Vec3> points) {
    double reach = 0;
    for (const Vec3& point : points) reach = std::max(reach, length(cross(point - centre, axis)));
    return reach;
  };
  double reach = farthest(layout.surface.positions);
  if (layout.zone == nullptr) return reach;
  if (const auto& sphere = layout.zone->sphere) {
    reach = std::min(reach, farthest({&sphere->at, 1}) + sphere->radius);
  }
  return std::min(reach, farthest(box_surface(layout.window()).positions));
}

}  // namespace

Regions radial_regions(const PatternOptions& options, const Layout& layout, Random random) {
  const Vec3 centre = layout.at.value_or(layout.window().centre());
  const Vec3 axis = layout.axis ? *layout.axis : thin_axis(layout.surface);
  const int wanted = layout.shards.value_or(100);

  WebShape shape{.jitter = options.jitter.value_or(0.8), .forks = options.forks};
  shape.rays = options.rays.value_or(std::max(
      3, options.rings ? wanted / (*options.rings + 1) : static_cast<int>(std::sqrt(2 * wanted))));
  shape.rings = options.rings.value_or(std::max(0, wanted / shape.rays - 1));
  shape.outer_radius = layout.radius.value_or(0.7 * reach_across(layout, centre, axis));
  const double cells = shape.rays * (shape.rings + 1.0);
  check_cell_count(cells, "use fewer rays or rings");
  shape.spare_cells = static_cast<int>(layout.shards ? wanted - cells : cells);
  return fit_cells(Web(shape, centre, axis, random).draw(), layout.space);
}

}  // namespace shatter
