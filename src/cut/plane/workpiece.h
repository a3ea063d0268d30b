#pragma once

#include <span>
#include <vector>

#include "geometry/piece.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {

/// A piece between cuts. Each face is a flat bag of directed edges, which may form any number of
/// loops; they are only put in order and triangulated once, after the last cut.
///
/// Cutting leaves unused positions and edges behind rather than move the rest.
struct Workpiece {
  struct Face {
    Origin origin;
    Index begin = 0, end = 0;  ///< Its range of `edges`.
  };

  std::vector<Vec3> positions;
  std::vector<Index> live;  ///< The positions that have not been cut away.
  std::vector<Edge> edges;
  std::vector<Face> faces;

  [[nodiscard]] std::span<const Edge> edges_of(const Face& face) const {
    return {edges.data() + face.begin, face.end - face.begin};
  }
};

[[nodiscard]] Workpiece to_workpiece(const Piece& piece);

/// A copy without the unused positions and edges.
[[nodiscard]] Workpiece compacted(const Workpiece& work);

[[nodiscard]] Piece triangulated(const Workpiece& work);

}  // namespace shatter
