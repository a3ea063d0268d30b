#pragma once

#include "geometry/affine.h"
#include "geometry/mesh.h"

namespace shatter {

/// The turn and the size that come nearest to what a matrix does to a piece.
struct RigidFit {
  Quat rotation;
  double scale = 1;
};

/// Finds how a piece has turned from two of its own vertices. Unlike a decomposition of the matrix,
/// that needs no inverse, so it serves for pieces that are flat, mirrored or unevenly scaled.
class RigidPiece {
 public:
  RigidPiece() = default;

  /// `arms` are its vertices from its pivot, in its own space, and `rest` brings them to rest.
  RigidPiece(std::vector<Vec3> arms, const Mat3& rest);

  /// A piece with no size has not turned.
  [[nodiscard]] RigidFit fit(const Mat3& linear) const;

  /// The farthest that `fit` leaves a vertex from where `linear` puts it. Below `negligible`, the
  /// result may be too large.
  [[nodiscard]] double misfit(const Mat3& linear, const RigidFit& fit, double negligible) const;

  [[nodiscard]] const Mat3& rest() const { return rest_; }
  [[nodiscard]] double radius() const { return radius_; }  ///< At rest.

 private:
  /// Rows: unit axes that move with the piece.
  [[nodiscard]] Mat3 axes_under(const Mat3& linear) const;

  std::vector<Vec3> arms_;
  Mat3 rest_, rest_axes_;
  Vec3 longest_, widest_;  ///< The arm that is longest at rest, and the one farthest from its line.
  double own_radius_ = 0, radius_ = 0;
};

/// The root of the sum of the squares. No vector grows by more than this factor.
[[nodiscard]] double norm_of(const Mat3& matrix);

}  // namespace shatter
