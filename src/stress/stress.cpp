#include "stress/stress.h"

#include "base/fail.h"
#include "geometry/measure.h"
#include "pattern/cells/voronoi.h"
#include "stress/crack/cutters.h"
#include "stress/crack/splitting.h"
#include "stress/crack/stress_sites.h"
#include "stress/solve/loading.h"

namespace shatter {
namespace {

struct Problem {
  Body body;  ///< Without elements for a shard too thin to mesh.
  CellGrid grid;
};

Problem pose_problem(const StressSubject& subject, const StressOptions& options,
                     const Random& random, Warnings& warnings) {
  require_load(subject, options);
  if (!is_closed(*subject.surface)) {
    fail(ErrorKind::request,
         "stress needs a solid, and this model is an open surface; give it a thickness");
  }
  if (subject.is_shard && volume_of(*subject.surface) <= 0) return {};
  const SurfaceIndex solid(*subject.surface);
  const Meshing meshing = mesh_subject(subject, solid, options, random.fork(0), warnings);
  if (meshing.tetrahedra.elements.empty()) return {};
  return {loaded_body(meshing, solid, subject, options), meshing.grid};
}

std::string why_it_holds(const Breakage& breakage, const Substance& substance) {
  if (breakage.overloaded) {
    return "the model is overloaded, but has too few elements to crack; lower element_size";
  }
  if (breakage.first_tension <= 0) {
    return "the model does not break: it is nowhere in tension, except right at its loads and "
           "supports. Load it so that it bends, twists or stretches, or lower element_size";
  }
  return fmt::format(
      "the model does not break: its greatest tension is {:.3g} MPa and its strength {:.3g} MPa. "
      "Make the loads over {:.3g} times as large, or lower material.strength",
      breakage.first_tension / 1e6, substance.strength / 1e6,
      1.01 * substance.strength / breakage.first_tension);
}

double smallest_piece(const Tetrahedra& mesh, const Breakage& breakage) {
  std::vector<double> volumes(breakage.piece_count);
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    volumes[breakage.piece_of[element]] += mesh.volume(element);
  }
  return *std::min_element(volumes.begin(), volumes.end());
}

}  // namespace

StressField stress_field(const StressSubject& subject, const StressOptions& options,
                         const Random& random, Warnings& warnings) {
  return solve_body(pose_problem(subject, options, random, warnings).body, subject.substance);
}

StressCut stress_cut(const StressSubject& subject, const StressOptions& options, int shards,
                     Random random, Warnings& warnings) {
  Problem problem = pose_problem(subject, options, random, warnings);
  const Tetrahedra& mesh = problem.body.tetrahedra;
  if (mesh.elements.empty()) return {};
  const Box box = bounds_of(subject.surface->positions);

  if (options.policy == CrackPolicy::voronoi) {
    const StressField field =
        solve_body(std::move(problem.body), subject.substance, crack_tolerance);
    return {voronoi_regions(stress_sites(field, shards, random.fork(1)), box)};
  }

  Substance substance = subject.substance;
  if (subject.impact) substance.strength = 0;
  const Breakage breakage = break_body(problem.body, substance, options.policy, shards);
  if (!breakage.cracked) {
    if (!subject.is_shard && breakage.piece_count < static_cast<Index>(shards)) {
      warnings.push_back(why_it_holds(breakage, subject.substance));
    }
    return {};
  }
  // Two cells of air let a crack run straight out of the surface, and the margin leaves room for
  // noise to move the cutters.
  const Territory territory(problem.grid.padded(2), mesh, breakage);
  StressCut cut{
      cutters_of(border_net(territory, options.faces, 0.1 * box.size()), breakage.piece_count),
      0.3 * smallest_piece(mesh, breakage)};
  cut.regions.smooth = options.faces == CrackFaces::smooth;
  return cut;
}

}  // namespace shatter
