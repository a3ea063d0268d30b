#include "recipe/tables/stress_keys.h"

#include "recipe/keys.h"

namespace shatter {
namespace {

void stress_load_keys(Keys& keys, StressLoad& load) {
  zone_keys(keys, load.zone);
  keys.add("force", load.force, "Spread evenly over the surface in the region.").unit("N");
  keys.add("torque", load.torque, "About the middle of that surface.").unit("N m");
}

}  // namespace

void struck_stress_keys(Keys& keys, StressOptions& options) {
  keys.choice("policy", options.policy, {"plane", "erode", "voronoi"},
              "Flat cracks, wandering cracks, or cells that are smaller where the stress is high.");
  keys.choice("faces", options.faces, {"smooth", "blocky"},
              "Whether cracks are smooth, or step from voxel to voxel.")
      .only_for("policy", {"plane", "erode"});
  keys.choice("mesher", options.mesher, {"voxel", "delaunay"},
              "Five tetrahedra to a voxel, or irregular ones that follow the surface.");
  keys.add("element_size", options.element_size, "About the length of an element's edges.")
      .unit("m")
      .above(0)
      .by_default("from the model's volume and thickness; one voxel for a .vox model");
  keys.table("fixed", options.fixed, zone_keys,
             "Regions that cannot move. With none, the body's inertia balances the loads.");
}

void stress_keys(Keys& keys, StressOptions& options) {
  struck_stress_keys(keys, options);
  keys.table("loads", options.loads, stress_load_keys, "Forces and torques.");
  keys.add("self_weight", options.self_weight, "Adds the model's own weight to the loads.");
  keys.path("tetrahedra", options.tetrahedra.path,
            "A MEDIT .mesh or Gmsh .msh file of elements, instead of mesher and element_size.");
}

}  // namespace shatter
