#pragma once

#include <span>
#include <vector>

#include "simplify/assembly.h"
#include "simplify/quadric.h"

namespace shatter {

/// Below this height, in units of the model's size, a triangle's normal is only rounding.
inline constexpr double flat_triangle_height = 2e-7;

/// Whether a triangle is too thin to face any way.
[[nodiscard]] bool is_needle(const std::array<Vec3, 3>& corners);

/// What it costs to move the points of an assembly: the squared distance from the faces that each
/// stands for, and the squared change in their normals, UVs and colours, all times their area
/// (Hoppe, "New quadric metric for simplifying meshes with appearance attributes", 1999). A move
/// costs `of_point`, plus `of_vertex` for each vertex there.
class CollapseCosts {
 public:
  /// `assembly` was made from `meshes`.
  CollapseCosts(const Assembly& assembly, const ShardMeshes& meshes);

  [[nodiscard]] double of_point(Index point, const Vec3& to) const {
    return quadrics_[point].at(to);
  }

  /// For `vertex` to move, and to take on the looks of `like`, which may be itself.
  [[nodiscard]] double of_vertex(Index vertex, const Vec3& to, Index like) const;

  /// The shift from `place` that makes a point cost least, while its vertices keep their looks.
  [[nodiscard]] Vec3 best_shift(Index point, const Vec3& place,
                                std::span<const Index> vertices) const;

  /// That of the faces that a point stands for, as they are weighted.
  [[nodiscard]] double area(Index point) const { return point_areas_[point]; }

  void merge_points(Index from, Index into);
  void merge_vertices(Index from, Index into);

 private:
  void read_looks(const Assembly& assembly, const ShardMeshes& meshes);
  void add_face(const Assembly& assembly, Index face);
  void add_borders(const Assembly& assembly, const ShardMesh& shard, Index first_face);

  std::vector<Quadric> quadrics_;
  std::vector<double> point_areas_;

  std::size_t channels_ = 0;
  std::vector<double> looks_;        ///< Per vertex and channel, scaled to count as lengths.
  std::vector<LinearField> fields_;  ///< The same, of the vertex's faces, summed by area.
  std::vector<double> vertex_areas_;
};

}  // namespace shatter
