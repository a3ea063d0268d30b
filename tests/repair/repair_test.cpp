#include "repair/repair.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "geometry/measure.h"
#include "geometry/random.h"
#include "geometry/shapes.h"
#include "repair/diagnose.h"
#include "repair/winding_number.h"
#include "shatter/error.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

const Surface unit_box = box_surface({{0, 0, 0}, {1, 1, 1}});
const Surface unit_sheet{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}};

Surface joined(Surface a, const Surface& b) {
  append(a, b);
  return a;
}

Surface flipped(Surface surface) {
  flip(surface);
  return surface;
}

/// Leaves out the triangles that look along `direction`.
Surface opened(Surface surface, const Vec3& direction) {
  std::erase_if(surface.triangles, [&](const Triangle& t) {
    const auto& at = surface.positions;
    return dot(normalized(double_area_vector(at[t[0]], at[t[1]], at[t[2]])), direction) > 0.99;
  });
  return surface;
}

/// Gives each triangle corners of its own, moved by up to `jitter`.
Surface soup_of(const Surface& surface, double jitter = 0) {
  Random random(1);
  Surface soup;
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    for (const Vec3& corner : surface.corners(t))
      soup.positions.push_back(corner + random.in_unit_ball() * jitter);
    soup.triangles.push_back({3 * t, 3 * t + 1, 3 * t + 2});
  }
  return soup;
}

RepairOptions limited_to(std::string_view steps) {
  RepairOptions options;
  choose_repair(options, steps);
  return options;
}

struct Repaired {
  Mesh mesh;
  std::vector<std::string_view> steps;
  double volume = 0, area = 0;
};

Repaired repaired(const Mesh& mesh, const RepairOptions& options = {}) {
  RepairReport report;
  Repaired result{repair(mesh, options, report).mesh};
  for (const RepairAction& action : report) result.steps.push_back(name_of(action.step));
  EXPECT_TRUE(is_closed(result.mesh.surface));
  result.volume = volume_of(result.mesh.surface);
  result.area = area_of(result.mesh.surface);
  return result;
}

/// As given, and then tilted at two very different scales.
void expect_repair(const Surface& surface, double volume, double area,
                   const std::vector<std::string_view>& steps) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    SCOPED_TRACE(scale);
    const Quat turn = scale == 1 ? Quat{} : rotation_about(normalized(Vec3{1, 2, 3}), 0.7);
    const Repaired result = repaired({transformed(surface, turn, scale)});
    EXPECT_NEAR(result.volume / std::pow(scale, 3), volume, 1e-5 * volume);
    EXPECT_NEAR(result.area / std::pow(scale, 2), area, 1e-5 * area);
    EXPECT_EQ(result.steps, steps);
  }
}

TEST(Repair, LeavesSoundMeshesExactlyAsTheyAre) {
  const Surface flat_tetrahedron{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.3, 0.3, 0.01}},
                                 {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  const Surface checkers = blocks(3, [](int x, int y, int z) { return (x + y + z) % 2 == 0; });
  for (const Surface& surface :
       {unit_box, sponge(), hollow_cube(), lumpy_ring(), checkers, flat_tetrahedron}) {
    const Repaired result = repaired({surface});
    EXPECT_THAT(result.steps, IsEmpty());
    EXPECT_EQ(result.mesh.surface.triangles, surface.triangles);
    EXPECT_EQ(result.mesh.surface.positions, surface.positions);
  }
}

TEST(Repair, WeldsSoupsAndCracks) {
  expect_repair(soup_of(sponge()), 20, 72, {"weld"});
  const Repaired cracked = repaired({soup_of(lumpy_ring(), 1e-4)});
  EXPECT_THAT(cracked.steps, ElementsAre("weld"));
  EXPECT_NEAR(cracked.volume, volume_of(lumpy_ring()), 1e-3);
}

TEST(Repair, DropsRepeatedAndCollapsedTriangles) {
  Surface surface = unit_box;
  const auto [a, b, c] = surface.triangles[0];
  surface.positions.push_back(lerp(surface.positions[a], surface.positions[b], 0.5));
  surface.triangles.insert(surface.triangles.end(), {{b, c, a}, {a, a, b}, {a, 8, b}});
  expect_repair(surface, 1, 6, {"drop"});
  EXPECT_NEAR(repaired({joined(unit_box, flipped(unit_box))}).volume, 1, 1e-12);
}

TEST(Repair, MendsTJunctions) {
  Surface surface = unit_box;
  const auto [a, b, c] = surface.triangles[0];
  for (const double t : {0.25, 0.5})
    surface.positions.push_back(lerp(surface.positions[a], surface.positions[b], t));
  surface.triangles[0] = {a, 8, c};
  surface.triangles.insert(surface.triangles.end(), {{8, 9, c}, {9, b, c}});
  expect_repair(surface, 1, 6, {"mend"});
}

TEST(Repair, TurnsFacesOutwardButKeepsCavities) {
  Surface mixed = hollow_cube();
  for (std::size_t t = 0; t < mixed.triangles.size(); t += 3)
    std::swap(mixed.triangles[t][0], mixed.triangles[t][1]);
  expect_repair(mixed, 26, 60, {"orient"});
  expect_repair(flipped(hollow_cube()), 26, 60, {"orient"});
  expect_repair(joined(unit_box, flipped(box_surface({{2, 0, 0}, {4, 1, 1}}))), 3, 16, {"orient"});
}

TEST(Repair, FillsHoles) {
  expect_repair(opened(unit_box, {0, 1, 0}), 1, 6, {"fill"});
  expect_repair(opened(opened(unit_box, {0, 1, 0}), {1, 0, 0}), 1, 6, {"fill"});
  expect_repair(flipped(opened(opened(unit_box, {0, 1, 0}), {0, -1, 0})), 1, 6, {"orient", "fill"});
  expect_repair(opened(box_surface({{0, 0, 0}, {1, 0.02, 1}}), {0, -1, 0}), 0.02, 2.08, {"fill"});
}

TEST(Repair, UnitesPartsThatOverlapTouchOrAreBuried) {
  expect_repair(joined(unit_box, box_surface({{0.5, 0.5, 0.5}, {1.5, 1.5, 1.5}})), 1.875, 10.5,
                {"unite"});
  expect_repair(joined(unit_box, box_surface({{1, 0.25, 0.25}, {1.5, 0.75, 0.75}})), 1.125, 7,
                {"unite"});
  expect_repair(joined(unit_box, box_surface({{0.2, 0.2, 0.2}, {0.7, 0.7, 0.7}})), 1, 6, {"unite"});
  const Surface neighbour = box_surface({{1, 0, 0}, {2, 1, 1}});
  expect_repair(joined(unit_box, neighbour), 2, 10, {"weld", "drop"});
  expect_repair(joined(unit_box, flipped(neighbour)), 2, 10, {"weld", "drop", "orient"});
}

TEST(Repair, ThickensSheetsBehindTheirFronts) {
  const Repaired pane = repaired({unit_sheet});
  EXPECT_THAT(pane.steps, ElementsAre("thicken"));
  EXPECT_NEAR(pane.volume, 0.01, 1e-12);
  EXPECT_EQ(bounds_of(pane.mesh.surface.positions).max.z, 0);

  Surface two_sided = unit_sheet;
  two_sided.triangles.insert(two_sided.triangles.end(), {{3, 2, 1}, {3, 1, 0}});
  EXPECT_NEAR(repaired({two_sided}, {.thickness = 0.2}).volume, 0.2, 1e-12);

  RepairOptions hollow = limited_to("thicken");
  hollow.thickness = 0.1;
  EXPECT_NEAR(repaired({opened(unit_box, {0, 1, 0})}, hollow).volume, 1 - 0.8 * 0.8 * 0.9, 1e-9);
}

TEST(Repair, KeepsMaterialsAndUvsThroughEveryStep) {
  const auto uv_at = [](const Vec3& p) { return to_float(Vec2{p.x + 2 * p.z, p.y - p.z}); };
  Mesh mesh{joined(opened(unit_box, {0, -1, 0}),
                   flipped(box_surface({{0.5, 0.5, 0.5}, {1.5, 1.5, 1.5}})))};
  mesh.surface = soup_of(mesh.surface);
  mesh.materials.resize(2);
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    mesh.material_of.push_back(t < 10 ? 0 : 1);
    for (const Vec3& corner : mesh.surface.corners(t)) mesh.uvs.push_back(uv_at(corner));
  }
  const Repaired result = repaired(mesh);
  EXPECT_THAT(result.steps, ElementsAre("weld", "orient", "fill", "unite"));
  std::array<double, 2> areas{};
  for (Index t = 0; t < result.mesh.surface.triangles.size(); ++t) {
    const auto corners = result.mesh.surface.corners(t);
    areas[result.mesh.material(t)] += length(result.mesh.surface.area_vector(t));
    if (bounds_of(corners).max.y < 1e-6) continue;  // The cap.
    for (std::size_t k = 0; k < 3; ++k) {
      EXPECT_LT(length(to_double(result.mesh.uvs[3 * t + k]) - to_double(uv_at(corners[k]))), 1e-5);
    }
  }
  EXPECT_NEAR(areas[0], 5.25, 1e-5);
  EXPECT_NEAR(areas[1], 5.25, 1e-5);
}

TEST(Repair, SheetsThatEncloseABodyTogetherBecomeItsSkin) {
  // The six faces of a slab, each shrunk so that none touches another.
  const Box slab{{0, 0, 0}, {1, 0.3, 0.3}};
  Surface faces = soup_of(box_surface(slab));
  for (Index t = 0; t < faces.triangles.size(); ++t) {
    const Vec3 centre = bounds_of(faces.corners(t)).centre();
    for (const Index corner : faces.triangles[t])
      faces.positions[corner] = lerp(centre, faces.positions[corner], 0.95);
  }
  const Repaired result = repaired({faces});
  EXPECT_THAT(result.steps, ElementsAre("weld", "unite", "thicken", "remesh"));
  EXPECT_NEAR(result.volume, 0.09, 0.002);
  double top_area = 0;
  for (Index t = 0; t < result.mesh.surface.triangles.size(); ++t) {
    if (bounds_of(result.mesh.surface.corners(t)).min.y > 0.3 - 1e-6)
      top_area += result.mesh.surface.area_vector(t).y;
  }
  EXPECT_NEAR(top_area, 0.3 * 0.95 * 0.95, 1e-5);
}

TEST(Repair, CrossedCardsStayThin) {
  const Surface card{{{-1, 0, 0}, {1, 0, 0}, {1, 1, 0}, {-1, 1, 0}}, unit_sheet.triangles};
  Surface tuft;
  for (const double angle : {0, 1, 2})
    append(tuft, transformed(card, rotation_about({0, 1, 0}, angle)));
  EXPECT_NEAR(repaired({tuft}).volume, 3 * 2 * 0.02, 0.003);
}

TEST(Repair, RemeshingAloneClosesAMeshAndCarriesItsColours) {
  Mesh mesh{flipped(opened(box_surface({{0, 0, 0}, {1, 0.2, 0.2}}), {1, 0, 0}))};
  for (Index t = 0; t < mesh.surface.triangles.size(); ++t) {
    for (const Vec3& corner : mesh.surface.corners(t))
      mesh.colors.push_back({.r = static_cast<float>(corner.x)});
  }
  const Repaired result = repaired(mesh, limited_to("remesh"));
  EXPECT_THAT(result.steps, ElementsAre("remesh"));
  EXPECT_NEAR(result.volume, 0.04, 0.001);
  for (Index t = 0; t < result.mesh.surface.triangles.size(); t += 97) {
    EXPECT_NEAR(result.mesh.colors[3 * t].r, result.mesh.surface.corners(t)[0].x, 0.02);
  }
}

TEST(Repair, RandomDamageAlwaysEndsInTheSameClosedBody) {
  const Surface ring = lumpy_ring(10);
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Surface broken{ring.positions, {}};
    for (Triangle triangle : ring.triangles) {
      if (random.uniform() < 0.3) std::swap(triangle[0], triangle[1]);
      if (random.uniform() < 0.9) broken.triangles.push_back(triangle);
      if (random.uniform() < 0.05) broken.triangles.push_back(triangle);
    }
    EXPECT_NEAR(repaired({soup_of(broken, 1e-6)}).volume / volume_of(ring), 1, 0.02) << seed;
  }
}

TEST(Repair, DoesOnlyWhatItIsAllowedTo) {
  const Surface open_box = opened(unit_box, {0, 1, 0});
  const auto attempt = [](const Surface& surface, std::string_view steps) {
    return [=] { repaired({surface}, limited_to(steps)); };
  };
  EXPECT_THAT(attempt(open_box, "none"), ThrowsMessage<Error>(HasSubstr("4 open edges")));
  EXPECT_THAT(attempt(open_box, "..orient"), ThrowsMessage<Error>(HasSubstr("weld..orient")));
  EXPECT_THAT(attempt(flipped(unit_box), "none"), ThrowsMessage<Error>(HasSubstr("inside out")));
  EXPECT_THAT(attempt(unit_box, "fill..weld"), ThrowsMessage<Error>(HasSubstr("comes after")));
  EXPECT_THAT(attempt(unit_box, "all"), ThrowsMessage<Error>(HasSubstr("weld, drop, mend")));
  EXPECT_THAT(attempt({{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}}, "auto"),
              ThrowsMessage<Error>(HasSubstr("any area")));
  EXPECT_THAT(repaired({soup_of(unit_box)}, limited_to("none")).steps, IsEmpty());

  RepairReport report;
  const Solid shell = repair({open_box}, limited_to("open"), report);
  EXPECT_EQ(shell.mesh.surface.triangles, open_box.triangles);
  EXPECT_EQ(shell.shell_thickness, 0.01);
}

TEST(RepairParts, KeepsTouchingPartsApartAndCavitiesWithTheirHosts) {
  Mesh mesh{joined(joined(hollow_cube(), box_surface({{3, 0, 0}, {4, 1, 1}})),
                   soup_of(opened(box_surface({{4, 0, 0}, {6, 1, 1}}), {0, 1, 0})))};
  const auto volumes = [&](PartsBy parts) {
    RepairReport report;
    std::vector<long> rounded;
    for (const Solid& solid : repair_parts(mesh, parts, {}, report))
      rounded.push_back(std::lround(volume_of(solid.mesh.surface)));
    return rounded;
  };
  EXPECT_THAT(volumes(PartsBy::connection), ElementsAre(26, 1, 2));
  mesh.objects = {"tail", "body"};
  mesh.object_of.assign(mesh.surface.triangles.size() - 10, 1);
  mesh.object_of.resize(mesh.surface.triangles.size(), 0);
  EXPECT_THAT(volumes(PartsBy::object), ElementsAre(2, 27));
}

TEST(WindingNumber, IsTheShareOfTheViewThatASurfaceFills) {
  const Surface open_box = opened(unit_box, {0, 1, 0});
  const SurfaceIndex box_index(open_box);
  EXPECT_NEAR(WindingNumber(box_index).at({0.5, 0.5, 0.5}), 5.0 / 6, 1e-12);
  EXPECT_NEAR(WindingNumber(box_index).at({0.3, 1, 0.6}), 0.5, 1e-12);

  const Surface twice = joined(lumpy_ring(), lumpy_ring());
  const SurfaceIndex ring_index(twice);
  const WindingNumber winding(ring_index);
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Vec3 point = random.in_box(bounds_of(twice.positions));
    EXPECT_NEAR(winding.at(point), ring_index.contains(point) ? 2 : 0, 0.15);
  }
}

TEST(Diagnose, CountsEachKindOfFault) {
  Surface surface = joined(opened(unit_box, {0, 1, 0}), box_surface({{5, 0, 0}, {6, 1, 1}}));
  std::swap(surface.triangles.back()[0], surface.triangles.back()[1]);
  surface.triangles.push_back({0, 0, 1});
  const Diagnosis diagnosis = diagnose(soup_of(surface));
  EXPECT_FALSE(diagnosis.closed);
  EXPECT_EQ(diagnosis.part_count, 2);
  EXPECT_EQ(diagnosis.open_edges.size(), 4);
  EXPECT_EQ(diagnosis.flipped_edges.size(), 3);
  EXPECT_THAT(diagnosis.collapsed_triangles, ElementsAre(22));
  EXPECT_EQ(diagnosis.crossing_count, 0);

  EXPECT_EQ(
      diagnose(joined(unit_box, box_surface({{1, 1, 0}, {2, 2, 1}}))).non_manifold_edges.size(), 1);
  EXPECT_EQ(diagnose(joined(unit_box, unit_box)).repeated_triangles.size(), 12);
  const Surface needle{{{0.7, 0.2, -1}, {0.8, 0.2, 1}, {0.7, 0.3, 1}}, {{0, 1, 2}}};
  EXPECT_THAT(diagnose(joined(unit_sheet, needle)).crossing_triangles, ElementsAre(0, 2));
}

}  // namespace
}  // namespace shatter::testing
