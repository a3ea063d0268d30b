#pragma once

#include <functional>
#include <vector>

#include "sampling/surface_sampler.h"

namespace shatter {

/// A part of one triangle. Each corner is a pair of barycentrics, b1 and b2.
struct TrianglePatch {
  Index triangle = 0;
  std::array<Vec2f, 3> corners{{{0, 0}, {1, 0}, {0, 1}}};

  [[nodiscard]] SurfaceSample corner(std::size_t k) const {
    return {triangle, corners[k].x, corners[k].y};
  }
};

/// How densely points should fall on each part of a surface. It is never negative.
struct Density {
  std::function<double(const SurfaceSample&)> at;
  std::function<double(const TrianglePatch&)>
      most_in;  ///< At least `at` of every point of the patch.
};

/// Draws points in proportion to a density that varies within triangles. Safe to share between
/// threads.
class WeightedSampler {
 public:
  /// `areas` has one entry per triangle; a triangle whose entry is 0 gets no points.
  WeightedSampler(const std::vector<double>& areas, Density density);

  /// An estimate of the density's integral. It is 0, and nothing can be drawn, if the density is
  /// zero everywhere or too nearly so.
  [[nodiscard]] double total() const { return total_; }

  /// Sample i depends on `random` and i alone.
  [[nodiscard]] std::vector<SurfaceSample> draw(std::size_t count, const Random& random) const;

 private:
  struct Part {
    TrianglePatch patch;
    double area = 0;
    double most = 0;
  };

  void add_part(const TrianglePatch& patch, double area);
  void split_parts();
  [[nodiscard]] double weigh_parts();
  [[nodiscard]] bool try_draw(Random& random, SurfaceSample& sample) const;

  Density density_;
  std::vector<Part> parts_;
  SurfaceSampler chooser_{std::vector<double>{}};  ///< Chooses among `parts_`.
  double total_ = 0;
};

}  // namespace shatter
