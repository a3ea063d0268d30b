#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geometry/affine.h"
#include "geometry/mesh.h"

namespace shatter {

/// What carries a point of a mesh: a node, and the way from the mesh's space to that node's.
struct Carrier {
  Index node = 0;
  Affine bind;
};

/// Points of a piece that another joint pulls on as well.
struct SharedPoints {
  Carrier carrier;
  std::string joint;
  std::vector<std::pair<Vec3, double>> points;  ///< Each with that joint's weight on it.
};

/// Triangles that one node or joint moves.
struct AnimatedPiece {
  std::string name;
  Carrier carrier;
  std::vector<Index> triangles;
  std::vector<SharedPoints> shared;
};

/// Gives each node's place in the scene at a time. It may be called from several threads.
using NodePlacer = std::function<void(double seconds, std::span<Affine> places)>;

/// One animation of a file.
struct AnimationTake {
  std::string name;
  double start = 0, end = 0;  ///< s, by the file's clock.
  bool loop = false;

  NodePlacer place_nodes;

  /// A node whose mesh it changes by morphing, and the time of the first key that does so.
  std::optional<std::pair<std::string, double>> morph;
};

/// Pieces and their animations, as a file has them.
struct AnimatedModel {
  Mesh mesh;  ///< Each piece is in a space of its own.
  std::vector<AnimatedPiece> pieces;
  Index node_count = 0;
  Affine to_metres;  ///< From the scene to our space.
  std::vector<AnimationTake> takes;
  std::optional<int> fps;  ///< A rate at which every key is on a frame, if there is one.
};

}  // namespace shatter
