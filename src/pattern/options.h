#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/from_file.h"
#include "geometry/zone.h"
#include "pattern/drawn/cutter_options.h"
#include "pattern/rough/noise_options.h"

namespace shatter {

/// `stress` and `islands` need more than a shape to work from, so the pipeline runs them itself.
enum class Pattern {
  voronoi,
  impact,
  grain,
  radial,
  brick,
  slices,
  cells,
  cutter,
  natural,
  stress,
  islands
};

/// Where `voronoi` and `grain` put their sites.
enum class Placement { volume, surface, vertices, grid, clusters };

enum class BrickBond { running, stack };

/// One convex cell of a template, as it was modelled.
struct TemplateCell {
  std::string name;
  Surface surface;
};

/// How to divide a solid. What is left unset is chosen to suit the solid.
struct PatternOptions {
  Pattern pattern = Pattern::voronoi;
  std::optional<int> shards;         ///< Cells for each piece that is cut.
  std::optional<double> shard_size;  ///< m. A typical width, which then decides `shards`.
  std::optional<Vec3> at;            ///< The point that the pattern is centred on.
  std::optional<Vec3> axis;          ///< Of any length but zero.
  std::optional<double> jitter;      ///< From 0 (regular) to 1.
  std::optional<double> radius;      ///< How far from `at` the pattern's detail reaches.
  std::optional<Zone> within;        ///< The rest stays whole.

  // voronoi, grain and impact
  Placement placement = Placement::volume;
  FromFile<std::vector<Vec3>> sites;  ///< With any content, these are the sites.
  std::optional<Zone> sites_in;       ///< Holds the sites; their cells still divide everything.
  int clusters = 5;
  int relax = 0;        ///< Rounds of Lloyd's algorithm.
  double falloff = 12;  ///< impact: how many times wider the farthest cells are than the nearest.
  double stretch = 6;   ///< grain: how many times longer than wide the cells are.

  // radial
  std::optional<int> rays, rings;
  double forks = 0.3;  ///< The chance that a wide cell is split by a crack that runs outward.

  // brick and slices
  std::optional<Vec3> size;  ///< Of a brick.
  BrickBond bond = BrickBond::running;
  std::optional<std::array<int, 3>> counts;  ///< Slices along x, y and z.
  std::optional<double> fray;  ///< m. How far the splinters at the ends of a slice reach.

  // A template, which is Pattern::cells
  FromFile<std::vector<TemplateCell>> cells;
  std::optional<double> scale;
  double turn = 0;  ///< Degrees about `axis`.

  CutterOptions cutter;
  std::optional<NoiseOptions> noise;
};

inline constexpr int default_shard_count = 64;

}  // namespace shatter
