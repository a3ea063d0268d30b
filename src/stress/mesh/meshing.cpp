#include "stress/mesh/meshing.h"

#include <map>

#include "base/cancellation.h"
#include "base/fail.h"
#include "geometry/disjoint_sets.h"
#include "geometry/measure.h"
#include "stress/mesh/delaunay_mesher.h"
#include "stress/mesh/element_graph.h"
#include "stress/mesh/thickness.h"
#include "stress/mesh/voxel_mesher.h"

namespace shatter {
namespace {

/// Cells in the subject's bounding box, empty ones too.
constexpr double max_grid_cells = 16e6;

/// How many elements to aim for when no size is given, and how many thin walls may raise that to.
struct ElementBudget {
  double usual, most;
};
constexpr ElementBudget model_budget{30'000, 150'000};
constexpr ElementBudget shard_budget{6'000, 24'000};

/// Rounds to two digits, so that advice stays good when it is typed in.
double two_digits(double value, double (*round)(double)) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return round(value / unit) * unit;
}

/// The measures of a solid that its element size depends on.
struct Bulk {
  Box box;
  double volume = 0;

  [[nodiscard]] double size_for(double elements) const { return std::cbrt(5 * volume / elements); }

  /// The size at which the grid over the box is as large as it may be.
  [[nodiscard]] double finest_grid() const {
    double size = box.size() / max_grid_cells;
    const auto cells = [&](std::size_t axis) { return box.extent()[axis] / size + 5; };
    while (cells(0) * cells(1) * cells(2) > max_grid_cells) size *= 1.05;
    return size;
  }

  [[nodiscard]] double finest() const {
    return std::max(size_for(max_stress_elements), finest_grid());
  }
};

[[noreturn]] void fail_too_fine(double size, double elements, double better) {
  const std::string cause =
      elements > max_stress_elements
          ? fmt::format("about {:.0f} tetrahedra, and the limit is {}",
                        two_digits(elements, std::ceil), max_stress_elements)
          : fmt::format("a grid of over {:.0f} cells around the model", max_grid_cells);
  fail(ErrorKind::request, "elements of {:.3g} m would make {}; set element_size to {:.2g} or more",
       size, cause, two_digits(1.02 * better, std::ceil));
}

/// The lattice's own cells, each divided evenly to come nearest to `size`.
CellGrid lattice_grid(const VoxelLattice& lattice, const Box& box, double size) {
  const double step = lattice.side / std::round(lattice.side / size);
  CellGrid grid{.step{step, step, step}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double low = std::floor((box.min[axis] - lattice.corner[axis]) / step + 1e-3);
    const double high = std::ceil((box.max[axis] - lattice.corner[axis]) / step - 1e-3);
    grid.origin[axis] = lattice.corner[axis] + low * step;
    grid.counts[axis] = std::max(1, static_cast<int>(high - low));
  }
  return grid;
}

/// Gives each part its own nodes. Where one body of the solid came out as several parts, crumbs are
/// dropped; if a larger part came loose, this returns a place on it.
std::optional<Vec3> separate_parts(Tetrahedra& mesh, const SurfaceIndex& solid) {
  const Surface& surface = solid.surface();
  DisjointSets shells(surface.positions.size());
  for (const auto& [a, b, c] : surface.triangles) {
    shells.join(a, b);
    shells.join(a, c);
  }
  std::map<Index, std::size_t> largest_in_shell;
  std::optional<Vec3> loose;
  Tetrahedra separated;
  for (const std::vector<Index>& part : connected_parts(ElementGraph(mesh))) {
    // An outermost element is nearer to the outer shell than to that of a cavity.
    const Index outermost = *std::max_element(part.begin(), part.end(), [&](Index a, Index b) {
      return mesh.centroid(a).y < mesh.centroid(b).y;
    });
    const SurfacePoint near = solid.nearest(mesh.centroid(outermost)).value_or(SurfacePoint{0});
    const auto [largest, is_first] =
        largest_in_shell.emplace(shells.find(surface.triangles[near.triangle][0]), part.size());
    if (!is_first && 50 * part.size() < largest->second) continue;
    if (!is_first && !loose) loose = near.position;
    append_elements(separated, mesh, part);
  }
  mesh = std::move(separated);
  return loose;
}

Meshing given_elements(const Tetrahedra& given, const Bulk& bulk, const SurfaceIndex& solid,
                       bool is_shard) {
  if (given.elements.size() > max_stress_elements) {
    fail(ErrorKind::request, "the tetrahedra file has {} elements, and the limit is {}; coarsen it",
         given.elements.size(), max_stress_elements);
  }
  Meshing meshing{{given.nodes}};
  double volume = 0, volume_inside = 0;
  for (std::size_t element = 0; element < given.elements.size(); ++element) {
    const bool inside = solid.contains(given.centroid(element));
    if (is_shard && !inside) continue;
    meshing.tetrahedra.elements.push_back(given.elements[element]);
    volume += given.volume(element);
    if (inside) volume_inside += given.volume(element);
  }
  if (!is_shard && volume_inside < 0.5 * std::max(volume, bulk.volume)) {
    fail(ErrorKind::request,
         "the elements of the tetrahedra file do not fill the model: they hold {:.3g} m^3, the "
         "model {:.3g} m^3, and both {:.3g} m^3. Give them in metres with Y up, where the model is",
         volume, bulk.volume, volume_inside);
  }
  if (volume == 0) return {};
  meshing.element_size = std::cbrt(5 * volume / count_of(meshing.tetrahedra.elements));
  meshing.grid = fitted_grid(bulk.box, std::max(meshing.element_size, bulk.finest_grid()));
  separate_parts(meshing.tetrahedra, solid);
  return meshing;
}

/// Small enough for two elements across most walls, as far as the budget goes.
double suitable_size(const StressSubject& subject, const Bulk& bulk,
                     const ThicknessSurvey& survey) {
  const ElementBudget& budget = subject.is_shard ? shard_budget : model_budget;
  const double size = std::clamp(survey.quantile(0.1).thickness / 2, bulk.size_for(budget.most),
                                 bulk.size_for(budget.usual));
  return std::max(size, bulk.finest_grid());
}

void check_thin_parts(const ThicknessSurvey& survey, const Bulk& bulk, const Meshing& meshing,
                      bool size_is_given, Warnings& warnings) {
  const double share = survey.share_below(0.99 * meshing.element_size);
  const bool is_empty = meshing.tetrahedra.elements.empty();
  if (!is_empty && share < (size_is_given ? 0.01 : 0.1)) return;
  const ThicknessSurvey::Probe& thin = survey.quantile(share / 2);
  const double better = std::max(two_digits(thin.thickness / 2, std::floor),
                                 two_digits(1.02 * bulk.finest(), std::ceil));
  const std::string message = fmt::format(
      "elements of {:.3g} m are too coarse for {:.0f}% of the model, such as the part near {} that "
      "is {:.3g} m thick; {}",
      meshing.element_size, 100 * share, point_text(thin.at, bulk.box.size()), thin.thickness,
      better <= thin.thickness ? fmt::format("set element_size to {:.2g}", better)
                               : "no element_size within the limit is fine enough, so thicken it "
                                 "or use another pattern");
  if (is_empty || (size_is_given && share > 0.5)) fail(ErrorKind::request, "{}", message);
  warnings.push_back(message);
}

}  // namespace

Meshing mesh_subject(const StressSubject& subject, const SurfaceIndex& solid,
                     const StressOptions& options, const Random& random, Warnings& warnings) {
  const Bulk bulk{bounds_of(solid.surface().positions), volume_of(solid.surface())};
  if (!options.tetrahedra.content.elements.empty()) {
    return given_elements(options.tetrahedra.content, bulk, solid, subject.is_shard);
  }
  const ThicknessSurvey survey(solid);
  const bool size_is_given = options.element_size > 0;
  const bool wants_lattice = subject.lattice && options.mesher == Mesher::voxel;
  double size = size_is_given   ? options.element_size
                : wants_lattice ? subject.lattice->side
                                : suitable_size(subject, bulk, survey);
  const bool on_lattice = wants_lattice && size < 1.5 * subject.lattice->side;

  for (int attempt = 0;; ++attempt) {
    throw_if_cancelled();
    if (size < bulk.finest()) {
      fail_too_fine(size, 5 * bulk.volume / (size * size * size), bulk.finest());
    }
    Meshing meshing{.element_size = size};
    meshing.grid =
        on_lattice ? lattice_grid(*subject.lattice, bulk.box, size) : fitted_grid(bulk.box, size);
    if (on_lattice) meshing.element_size = meshing.grid.step.x;
    meshing.tetrahedra = options.mesher == Mesher::voxel ? voxel_tetrahedra(solid, meshing.grid)
                                                         : delaunay_tetrahedra(solid, size, random);
    const double count = count_of(meshing.tetrahedra.elements);
    if (count > max_stress_elements) {
      fail_too_fine(size, count, size * std::cbrt(count / max_stress_elements));
    }
    const std::optional<Vec3> loose = separate_parts(meshing.tetrahedra, solid);
    if (subject.is_shard || on_lattice) return meshing;
    if (!loose || (size_is_given && survey.share_below(0.99 * size) > 0.5)) {
      check_thin_parts(survey, bulk, meshing, size_is_given, warnings);
      return meshing;
    }
    if (size_is_given || attempt == 2 || 0.7 * size < bulk.finest()) {
      fail(ErrorKind::request,
           "elements of {:.3g} m are too coarse for the thin part that joins the piece near {} to "
           "the rest; set element_size to {:.2g} or less, or thicken that part",
           size, point_text(*loose, bulk.box.size()), two_digits(size / 2, std::floor));
    }
    size *= 0.7;
  }
}

std::string point_text(const Vec3& point, double scale) {
  const double unit = std::pow(10, std::floor(std::log10(scale)) - 3);
  // Adding zero turns -0 into 0.
  const auto rounded = [&](double value) { return std::round(value / unit) * unit + 0.0; };
  return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", rounded(point.x), rounded(point.y),
                     rounded(point.z));
}

}  // namespace shatter
