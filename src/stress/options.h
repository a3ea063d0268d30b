#pragma once

#include <vector>

#include "base/from_file.h"
#include "geometry/tetrahedra.h"
#include "geometry/zone.h"

namespace shatter {

enum class Mesher { voxel, delaunay };

enum class CrackPolicy {
  plane,    ///< A flat crack across the limb that is most stressed.
  erode,    ///< A crack that finds its way one element at a time.
  voronoi,  ///< Voronoi cells, smaller where the stress is higher.
};

enum class CrackFaces { smooth, blocky };

/// A force and a torque, spread over a zone.
struct StressLoad {
  Zone zone;
  Vec3 force;   ///< N, in all.
  Vec3 torque;  ///< N m, about the middle of what the load acts on.
};

/// Options for finding cracks from linear elasticity.
struct StressOptions {
  Mesher mesher = Mesher::voxel;
  double element_size = 0;          ///< m. 0 picks one that suits the model.
  FromFile<Tetrahedra> tetrahedra;  ///< Ready-made elements, instead of the mesher's.

  std::vector<Zone> fixed;  ///< With none, the body is free and its inertia balances the loads.
  std::vector<StressLoad> loads;
  bool self_weight = false;

  CrackPolicy policy = CrackPolicy::plane;
  CrackFaces faces = CrackFaces::smooth;
};

}  // namespace shatter
