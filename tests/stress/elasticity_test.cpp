#include <gmock/gmock.h>

#include "geometry/measure.h"
#include "shatter/error.h"
#include "stress/bars.h"
#include "stress/mesh/meshing.h"
#include "stress/mesh/slivers.h"
#include "stress/solve/field.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::array meshers{Mesher::voxel, Mesher::delaunay};

Tetrahedra elements_of(const Surface& surface, Mesher mesher, double size,
                       std::optional<VoxelLattice> lattice = {}) {
  Warnings warnings;
  return mesh_subject({.surface = &surface, .lattice = lattice}, SurfaceIndex(surface),
                      {.mesher = mesher, .element_size = size}, Random(1), warnings)
      .tetrahedra;
}

Surface skin_of(const Tetrahedra& mesh) {
  return {mesh.nodes, boundary_faces(mesh, ElementGraph(mesh))};
}

StressField field_of(const Surface& surface, const StressOptions& options) {
  Warnings warnings;
  return stress_field({&surface}, options, Random(1), warnings);
}

/// The mean stress of the elements whose centroids lie between two values of x.
Mat3 mean_stress(const StressField& field, double from, double to) {
  const Tetrahedra& mesh = field.body.tetrahedra;
  Mat3 sum;
  double volume = 0;
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    if (mesh.centroid(element).x < from || mesh.centroid(element).x > to) continue;
    sum = sum + field.stresses[element] * mesh.volume(element);
    volume += mesh.volume(element);
  }
  return sum * (1 / volume);
}

TEST(VoxelMesher, MakesFiveElementsAVoxelWhoseFacesMatch) {
  const Tetrahedra mesh = elements_of(sponge(), Mesher::voxel, 0.5);
  ASSERT_EQ(mesh.elements.size(), 5 * 20 * 8);
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    EXPECT_NEAR(mesh.volume(element), 0.125 / (element % 5 == 0 ? 3 : 6), 1e-12);
  }
  // Faces that did not match would count as surface.
  EXPECT_NEAR(area_of(skin_of(mesh)), 72, 1e-9);
}

TEST(VoxelMesher, KeepsTheGridOfAVoxelModel) {
  const VoxelLattice lattice{bounds_of(sponge().positions).min, 1};
  EXPECT_EQ(elements_of(sponge(), Mesher::voxel, 0, lattice).elements.size(), 5 * 20);
  EXPECT_EQ(elements_of(sponge(), Mesher::voxel, 0.3, lattice).elements.size(), 5 * 20 * 27);
}

TEST(DelaunayMesher, FollowsTheSurfaceWithNoFlatElement) {
  struct Case {
    Surface solid;
    double size, closeness;
  };
  for (const auto& [solid, size, closeness] :
       {Case{notched_bar(), 0.04, 1e-3}, Case{hollow_cube(), 0.3, 1e-3},
        Case{transformed(sponge(), rotation_about({0.6, 0, 0.8}, 1)), 0.3, 1e-3},
        Case{lumpy_ring(), 0.12, 0.05}}) {
    const Tetrahedra mesh = elements_of(solid, Mesher::delaunay, size);
    const Surface skin = skin_of(mesh);
    EXPECT_NEAR(volume_of(skin) / volume_of(solid), 1, closeness);
    EXPECT_NEAR(area_of(skin) / area_of(solid), 1, 0.03);
    std::size_t poor = 0;
    for (Index element = 0; element < count_of(mesh.elements); ++element) {
      ASSERT_GE(element_quality(mesh, element), 0.01);
      if (element_quality(mesh, element) < 0.1) ++poor;
    }
    EXPECT_LT(200 * poor, mesh.elements.size());
  }
}

TEST(Elasticity, PassesThePatchTest) {
  const Mat3 stress{{Vec3{3e6, 1e6, -2e6}, Vec3{1e6, -4e6, 5e5}, Vec3{-2e6, 5e5, 1e6}}};
  const Substance substance{.youngs_modulus = 2e9, .poisson_ratio = 0.3};
  const Mat3 strain = (stress * 1.3 - diagonal_matrix(Vec3{0.3, 0.3, 0.3} * trace(stress))) * 5e-10;
  for (const Mesher mesher : meshers) {
    const Tetrahedra mesh = elements_of(sponge(), mesher, 0.5);
    Body body{mesh, ElementGraph(mesh), 0.5, Marks(mesh.nodes.size()),
              NodeVectors(mesh.nodes.size())};
    const Surface skin = skin_of(mesh);
    for (std::size_t face = 0; face < skin.triangles.size(); ++face) {
      for (const Index node : skin.triangles[face]) {
        body.forces[node] += stress * skin.area_vector(face) / 3;
      }
    }
    const StressField field = solve_body(body, substance, 1e-14);
    for (const Mat3& found : field.stresses) {
      for (const Vec3& error : (found - stress).rows) ASSERT_LT(length(error), 1e-11 * 4e6);
    }
    // A free body's displacements are known only up to a rigid motion, which stretches nothing.
    for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
      const Vec3 span = mesh.nodes[node] - mesh.nodes[0];
      ASSERT_NEAR(dot(span, field.displacements[node] - field.displacements[0]),
                  dot(span, strain * span), 1e-13);
    }
  }
}

TEST(Elasticity, BendsACantileverAsBeamTheorySaysAlongAnyAxis) {
  const double expected = 1000 * std::pow(2, 3) / (3 * 30e9 * std::pow(0.2, 4) / 12);
  for (const Mat3& frame : bar_frames) {
    const StressField field =
        field_of(in_frame(plain_bar(), frame), end_load({0, -1000, 0}, 0.025, frame));
    EXPECT_NEAR(field.max_displacement() / expected, 1, 0.05);
    EXPECT_GT(std::abs(dot(field.weak_spot.direction, frame * Vec3{1, 0, 0})), 0.99);
  }
}

TEST(Elasticity, TwistsAShaftAsSaintVenantSays) {
  StressOptions options = end_load({}, 0.025);
  options.loads[0].torque = {1000, 0, 0};
  const double angle = 1000 * 2 / (30e9 / 2.4 * 0.1406 * std::pow(0.2, 4));
  const StressField field = field_of(plain_bar(), options);
  EXPECT_NEAR(field.max_displacement() / (angle * 0.1 * std::sqrt(2.0)), 1, 0.08);
  EXPECT_NEAR(std::abs(field.weak_spot.direction.x), std::sqrt(0.5), 0.05);
}

TEST(Elasticity, CountsWeightOnlyWhenAsked) {
  const Surface bar = plain_bar();
  StressOptions options = end_load({100, 0, 0}, 0.1);
  const auto stress_halfway = [&] {
    Warnings warnings;
    const StressSubject hanging{.surface = &bar, .gravity = {10, 0, 0}};
    return mean_stress(stress_field(hanging, options, Random(1), warnings), -0.1, 0.1).rows[0].x;
  };
  EXPECT_NEAR(stress_halfway(), 100 / 0.04, 1e-3);
  options.self_weight = true;
  EXPECT_NEAR(stress_halfway(), 100 / 0.04 + 2400 * 10, 1e-3);
}

TEST(Elasticity, BalancesABlowOnAFreeBodyWithItsInertia) {
  // Each section pushes only the mass that lies beyond it.
  const Surface bar = plain_bar();
  Warnings warnings;
  const StressSubject struck{.surface = &bar, .impact = StressImpact{{1, 0.1, 0}, {-4000, 0, 0}}};
  const StressField field = stress_field(struck, {.element_size = 0.05}, Random(1), warnings);
  EXPECT_NEAR(mean_stress(field, -0.6, -0.4).rows[0].x, -0.25 * 4000 / 0.04, 1e-2);
  EXPECT_NEAR(mean_stress(field, 0.4, 0.6).rows[0].x, -0.75 * 4000 / 0.04, 1e-2);
}

TEST(Elasticity, SolvesAfterARemovalAsIfTheElementsHadNeverBeenThere) {
  const Body whole = field_of(plain_bar(), end_load({0, -1000, 0}, 0.05)).body;
  Elasticity elasticity(whole, {});
  elasticity.solve(1e-8);
  std::vector<Index> kept;
  for (Index element = 0; element < whole.graph.element_count(); ++element) {
    if (Box{{0, 0.1, -1}, {0.1, 1, 1}}.contains(whole.tetrahedra.centroid(element))) {
      elasticity.remove(element);
    } else {
      kept.push_back(element);
    }
  }
  elasticity.solve(1e-8);
  const StressField fresh = solve_body(part_of(whole, kept), {});
  for (std::size_t i = 0; i < kept.size(); ++i) {
    ASSERT_NEAR(elasticity.stress(kept[i]).rows[0].x, fresh.stresses[i].rows[0].x, 100);
  }
}

TEST(Principal, IsTheGreatestTensionNotTheGreatestMagnitude) {
  const Principal found = greatest_principal({{Vec3{0, 2, 0}, Vec3{2, 0, 0}, Vec3{0, 0, -9}}});
  EXPECT_NEAR(found.stress, 2, 1e-12);
  EXPECT_NEAR(distance(found.direction, normalized(Vec3{1, 1, 0})), 0, 1e-9);
}

TEST(WeakSpot, IsNotAtAPointLoadOrAPointSupport) {
  for (const Mesher mesher : meshers) {
    StressOptions options{.mesher = mesher, .element_size = 0.03};
    options.fixed = {{.sphere = Sphere{{-1, 0.1, 0}, 0.035}}};
    options.loads = {{.zone = {.sphere = Sphere{{1, 0.1, 0}, 0.001}}, .force = {1e5, 0, 0}}};
    const StressField field = field_of(notched_bar(), options);
    EXPECT_GT(std::abs(field.body.tetrahedra.centroid(field.peak_element()).x), 0.9);
    EXPECT_NEAR(field.body.tetrahedra.centroid(field.weak_spot.element).x, 0.25, 0.1);
  }
}

void expect_refusal(const Surface& surface, const StressOptions& options, const char* cause,
                    const char* advice) {
  EXPECT_THAT([&] { (void)field_of(surface, options); },
              ThrowsMessage<Error>(AllOf(HasSubstr(cause), HasSubstr(advice))));
}

TEST(StressSetUp, SaysWhatToChangeAboutLoadsAndSupports) {
  const StressOptions good = end_load({1000, 0, 0}, 0.1);
  expect_refusal(plain_bar(), {.fixed = good.fixed}, "no load", "loads =");
  expect_refusal(plain_bar(), end_load({}, 0.1), "no load", "force =");
  expect_refusal(plain_bar(), {.self_weight = true}, "nothing is fixed", "fixed =");

  StressOptions options = good;
  options.fixed.push_back({.sphere = Sphere{{0, 1, 0}, 0.1}});
  expect_refusal(plain_bar(), options, "fixed.1 selects nothing", "[-1, 0, -0.1] to [1, 0.2, 0.1]");
  options = good;
  options.loads[0].zone.box = Box{{1.01, -1, -1}, {2, 1, 1}};
  expect_refusal(plain_bar(), options, "loads.0 selects nothing", "Move or enlarge");
  options.loads[0] = {.zone = good.fixed[0], .force = {1, 0, 0}};
  expect_refusal(plain_bar(), options, "inside a fixed region", "move the loads");

  Surface two = plain_bar();
  append(two, box_surface({{0, 0.5, -0.1}, {0.2, 0.7, 0.1}}));
  expect_refusal(two, good, "loose part from [0, 0.5, -0.1]", "add a region to fixed");
}

TEST(StressSetUp, SaysWhatToChangeAboutTheElementSize) {
  const Vec3 pull{1000, 0, 0};
  expect_refusal(notched_bar(0.01), end_load(pull, 0.05), "thin part", "element_size to 0.025");
  expect_refusal(plain_bar(), end_load(pull, 0.5), "0.2 m thick", "element_size to 0.1");
  expect_refusal(plain_bar(), end_load(pull, 0.001), "limit is 1000000", "element_size to 0.0076");
  expect_refusal(plain_bar(), end_load(pull, 1e-300), "limit is 1000000", "element_size to 0.0076");

  const Surface thin = notched_bar(0.04);
  Warnings warnings;
  (void)stress_field({&thin}, end_load(pull, 0.05), Random(1), warnings);
  EXPECT_THAT(warnings, ::testing::ElementsAre(
                            AllOf(HasSubstr("0.04 m thick"), HasSubstr("element_size to 0.02"))));
}

}  // namespace
}  // namespace shatter::testing
