#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "emit/tetrahedra_text.h"
#include "end_to_end/program.h"
#include "geometry/measure.h"
#include "read/read_mesh.h"
#include "read/read_tetrahedra.h"
#include "shatter/error.h"
#include "stress/bars.h"
#include "stress/solve/field.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

Vec3 point_in(const Value& list) {
  return {list.at(0).number(), list.at(1).number(), list.at(2).number()};
}

double total_volume(const Tetrahedra& mesh) {
  double volume = 0;
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    volume += mesh.volume(element);
  }
  return volume;
}

StressField bent_notched_bar(Mesher mesher) {
  const Surface bar = notched_bar();
  StressOptions options = end_load({300, -1000, 500}, 0.05);
  options.mesher = mesher;
  options.loads[0].torque = {200, 0, 0};
  options.self_weight = true;
  Warnings warnings;
  return stress_field({&bar}, options, Random(1), warnings);
}

/// The same elements, supports and loads for CalculiX, which reads at most 20 characters a number.
std::string calculix_deck(const Body& body, const Substance& substance) {
  std::string nodes, elements, supports, loads;
  for (std::size_t node = 0; node < body.forces.size(); ++node) {
    const Vec3& at = body.tetrahedra.nodes[node];
    nodes += fmt::format("{}, {:.12e}, {:.12e}, {:.12e}\n", node + 1, at.x, at.y, at.z);
    if (body.fixed[node]) supports += fmt::format("{}, 1, 3\n", node + 1);
    for (std::size_t axis = 0; axis < 3 && body.forces[node] != Vec3{}; ++axis) {
      loads += fmt::format("{}, {}, {:.12e}\n", node + 1, axis + 1, body.forces[node][axis]);
    }
  }
  for (std::size_t tag = 1; const auto& [a, b, c, d] : body.tetrahedra.elements) {
    elements += fmt::format("{}, {}, {}, {}, {}\n", tag++, a + 1, b + 1, c + 1, d + 1);
  }
  return fmt::format(
      "*NODE, NSET=NALL\n{}*ELEMENT, TYPE=C3D4, ELSET=EALL\n{}*BOUNDARY\n{}"
      "*MATERIAL, NAME=M\n*ELASTIC\n{:e}, {:e}\n*DENSITY\n{:e}\n"
      "*SOLID SECTION, ELSET=EALL, MATERIAL=M\n*STEP\n*STATIC\n*CLOAD\n{}"
      "*DLOAD\nEALL, GRAV, 9.81, 0., -1., 0.\n*NODE PRINT, NSET=NALL\nU\n*END STEP\n",
      nodes, elements, supports, substance.youngs_modulus, substance.poisson_ratio,
      substance.density, loads);
}

TEST(OtherPrograms, CalculixFindsTheSameDisplacements) {
  for (const Mesher mesher : {Mesher::voxel, Mesher::delaunay}) {
    const StressField field = bent_notched_bar(mesher);
    const ScratchFolder folder;
    folder.write("bar.inp", calculix_deck(field.body, {}));
    const Finished solved = run({"ccx", "bar"}, folder.path());
    ASSERT_EQ(solved.exit_code, 0) << solved.out << solved.err;

    const std::string table = read_bytes(folder.path("bar.dat"));
    std::istringstream rows(table.substr(table.find('\n', table.find("displacements"))));
    std::size_t node = 0, count = 0;
    double worst = 0;
    for (Vec3 theirs; rows >> node >> theirs.x >> theirs.y >> theirs.z; ++count) {
      worst = std::max(worst, distance(theirs, field.displacements.at(node - 1)));
    }
    EXPECT_EQ(count, field.displacements.size());
    EXPECT_LT(worst / field.max_displacement(), 1e-6);
  }
}

TEST(OtherPrograms, GmshOpensWhatWeWrite) {
  const ScratchFolder folder;
  const Value report = report_of({"stress", source_path("samples/stress/bench.toml"), "-o",
                                  folder.path(), "--set", "fracture.0.element_size=0.06"});
  folder.write("look.geo",
               "Merge \"bench.stress.msh\";\n"
               "Printf(\"found %g %g %.9g %.9g\", Mesh.NbTetrahedra, PostProcessing.NbViews,\n"
               "       View[0].Max, View[2].Max);\n");
  const Finished opened = run({"gmsh", "look.geo", "-parse_and_exit"}, folder.path());
  ASSERT_EQ(opened.exit_code, 0) << opened.err;
  EXPECT_EQ(opened.err, "");
  std::istringstream found(opened.out.substr(opened.out.find("found ") + 6));
  double elements = 0, views = 0, displacement = 0, stress = 0;
  found >> elements >> views >> displacement >> stress;
  EXPECT_EQ(elements, report.at("element_count").number());
  EXPECT_EQ(views, 4);
  EXPECT_NEAR(displacement / report.at("max_displacement").number(), 1, 1e-6);
  EXPECT_NEAR(stress / report.at("peak_stress").number(), 1, 1e-6);

  const Finished converted =
      run({"gmsh", "bench.stress.mesh", "-save", "-o", "again.msh"}, folder.path());
  EXPECT_EQ(converted.err, "");
  EXPECT_EQ(parse_tetrahedra(read_bytes(folder.path("again.msh")), "again.msh").elements.size(),
            elements);
}

TEST(OtherPrograms, ElementsFromGmshBendAsBeamTheorySays) {
  const ScratchFolder folder;
  folder.write("bar.geo",
               "SetFactory(\"OpenCASCADE\");\nBox(1) = {-1, 0, -0.1, 2, 0.2, 0.2};\n"
               "Mesh.MeshSizeMax = 0.035;\nMesh 3;\nSave \"bar.mesh\";\n"
               "Mesh.MshFileVersion = 2.2;\nSave \"old.msh\";\n"
               "SetOrder 2;\nMesh.MshFileVersion = 4.1;\nMesh.SaveParametric = 1;\n"
               "Save \"new.msh\";\n");
  ASSERT_EQ(run({"gmsh", "bar.geo", "-parse_and_exit"}, folder.path()).exit_code, 0);
  for (const char* name : {"bar.mesh", "old.msh", "new.msh"}) {
    EXPECT_NEAR(total_volume(parse_tetrahedra(read_bytes(folder.path(name)), name)), 0.08, 1e-9);
  }
  const std::string recipe =
      folder.write("bar.toml", fmt::format(R"(
    input = "{}"
    [[fracture]]
    pattern = "stress"
    tetrahedra = "new.msh"
    shards = 2
    fixed = [{{ box = [[-2, -1, -1], [-0.999, 1, 1]] }}]
    loads = [{{ box = [[0.999, -1, -1], [2, 1, 1]], force = [0, -10000, 0] }}])",
                                           source_path("samples/plank.obj")));
  EXPECT_NEAR(report_of({"stress", recipe}).at("max_displacement").number() / 0.00667, 1, 0.12);
  EXPECT_EQ(report_of({"fracture", recipe}).at("shard_count").integer(), 2);
}

TEST(TetrahedraFiles, ComeBackExactly) {
  const Tetrahedra mesh = bent_notched_bar(Mesher::delaunay).body.tetrahedra;
  for (const std::string& text : {medit_text(mesh), gmsh_text(mesh)}) {
    const Tetrahedra again = parse_tetrahedra(text, "bar");
    EXPECT_TRUE(again.nodes == mesh.nodes);
    EXPECT_TRUE(again.elements == mesh.elements);
  }
}

const std::string medit_corners =
    "MeshVersionFormatted 1\nDimension\n3\nVertices 5\n0 0 0 0\n1 0 0 0\n0 1 0 0\n0 0 1 0\n"
    "0 0 2 0\n";
const std::string gmsh_corners =
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n10 0 0 0\n7 1 0 0\n900 0 1 0\n3 0 0 1\n"
    "$EndNodes\n";

TEST(TetrahedraFiles, MayBeUntidy) {
  for (const std::string& text :
       {"# made by hand\n" + medit_corners +
            "Triangles 1 1 2 3 0\ntetrahedra\n1\n2 1\n3 4 7 # in\n",
        medit_corners + "Tetrahedra 2\n1 2 3 4 0\n1 2 4 5 0\nEnd\n",
        gmsh_corners + "$Comments\n$Nodes\n$EndComments\n$Elements\n3\n1 2 0 10 7 900\n"
                       "2 4 2 1 1 10 7 900 3\n3 4 2 2 1 10 7 900 3\n$EndElements\n"}) {
    const Tetrahedra mesh = parse_tetrahedra(text, "one");
    ASSERT_EQ(mesh.elements.size(), 1) << text;
    EXPECT_DOUBLE_EQ(mesh.volume(0), 1.0 / 6);
  }
}

TEST(TetrahedraFiles, AreRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"v 0 0 0\n", "neither a MEDIT"},
      {medit_corners, "no tetrahedra"},
      {medit_corners + "Tetrahedra 999999999999\n1 2 3 4 0\n", "cut short"},
      {medit_corners + "Tetrahedra 1\n0 1 2 3 0\n", "count from 1"},
      {medit_corners + "Tetrahedra 1\n1 2 3 6 0\n", "vertex 6"},
      {medit_corners + "Tetrahedra 2\n1 2 3 4 0\n1 2 3 5 0\n", "overlap"},
      {medit_corners + "Hexahedra 1\n", "tetrahedra only"},
      {"MeshVersionFormatted 2 Vertices 1 0 nan 0 0", "nan"},
      {"$MeshFormat\n4.1 1 8\n", "ASCII"},
      {"$MeshFormat\n4 0 8\n", "2.2 or 4.1"},
      {gmsh_corners + "$Elements\n1\n1 4 0 10 7 900 4\n$EndElements\n", "tag 4"},
      {gmsh_corners + "$Elements\n0\n1 4 0 10 7 900 3\n$EndElements\n", "count above"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { (void)parse_tetrahedra(fault.first, "bad"); },
                ::testing::ThrowsMessage<Error>(HasSubstr(fault.second)));
  }
}

Vec3 middle_of_cut_faces(const std::string& path) {
  InputFiles files;
  Warnings warnings;
  const Mesh mesh = read_mesh(files, path, {}, warnings).mesh;
  Surface faces{mesh.surface.positions};
  for (std::size_t triangle = 0; triangle < mesh.surface.triangles.size(); ++triangle) {
    if (mesh.materials[mesh.material(triangle)].name != "interior") continue;
    faces.triangles.push_back(mesh.surface.triangles[triangle]);
  }
  return shell_mass_properties(faces, 1).centre;
}

/// The middle of the crack that first parts a sample, for each mesher and policy.
std::vector<Vec3> first_cracks(const std::string& sample, const std::string& element_size) {
  std::vector<Vec3> places;
  for (const std::string mesher : {"voxel", "delaunay"}) {
    for (const std::string policy : {"plane", "erode"}) {
      const ScratchFolder folder;
      report_of({"fracture", source_path("samples/stress/" + sample + ".toml"), "--shards", "2",
                 "--set", "fracture.0.mesher=" + mesher, "--set", "fracture.0.policy=" + policy,
                 "--set", "fracture.0.element_size=" + element_size, "-o", folder.path()});
      const Value manifest = read_json(folder.path(sample + ".shards.json"));
      EXPECT_EQ(manifest.at("shard_count").integer(), 2) << mesher << " " << policy;
      places.push_back(middle_of_cut_faces(folder.path(sample + ".shards.obj")));
    }
  }
  return places;
}

TEST(StressSamples, TheBenchBreaksMidSeatOrAtALeg) {
  for (const Vec3& crack : first_cracks("bench", "0.035")) {
    // With both ends clamped, the moment at the legs is nearly that in the middle.
    EXPECT_TRUE(std::abs(crack.x) < 0.15 || std::abs(std::abs(crack.x) - 0.5) < 0.06) << crack.x;
    EXPECT_GT(crack.y, 0.38);
  }
}

TEST(StressSamples, TheTowerBreaksAtItsWaist) {
  for (const Vec3& crack : first_cracks("tower", "0.1")) EXPECT_NEAR(crack.y, 2.6, 0.3);
}

TEST(StressSamples, TheArchBreaksAtItsCrown) {
  for (const Vec3& crack : first_cracks("arch", "0.08")) EXPECT_NEAR(crack.x, 0, 0.3);
}

TEST(StressSamples, TheChairKeepsItsVoxelsAndBreaksAtAHindLeg) {
  const std::string recipe = source_path("samples/stress/chair.toml");
  const Value solved = report_of({"stress", recipe});
  const double voxels = report_of({"fracture", recipe}).at("volume").number() / std::pow(0.02, 3);
  EXPECT_NEAR(solved.at("element_count").number(), 5 * voxels, 0.01);
  const Vec3 crack = point_in(solved.at("crack").at("at"));
  EXPECT_LT(crack.y, -0.1);
  EXPECT_LT(crack.z, -0.15);
}

TEST(StressDuringSimulation, CracksAWallWhereItIsHit) {
  const ScratchFolder folder;
  const std::string recipe = folder.write("hit.toml", fmt::format(R"(
    input = "{}"
    material = "concrete"
    dynamic = {{ pattern = "stress", shards = 12, radius = 0.8, max_depth = 1 }}
    simulation = {{ frames = 12 }}
    projectile = [{{ radius = 0.2, mass = 200, at = [-1, 2, 1], velocity = [0, 0, -30] }}])",
                                                                  source_path("samples/wall.obj")));
  report_of({"bake", recipe, "-o", folder.path()});
  Value::List shards = read_json(folder.path("hit.json")).at("shards").items();
  ASSERT_GE(shards.size(), 6);
  const auto smallest = std::ranges::min_element(
      shards, {}, [](const Value& shard) { return shard.at("volume").number(); });
  EXPECT_LT(distance(point_in(smallest->at("pivot")), {-1, 2, 0}), 0.75);
}

TEST(StressCommand, AsksForAStressRecipe) {
  const Finished finished = run_shatter({"stress", source_path("samples/cube.obj")});
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("pattern = \"stress\""));
}

}  // namespace
}  // namespace shatter::testing
