#include "pattern/rough/lattice_warp.h"

#include <algorithm>

#include "base/parallel.h"

namespace shatter {
namespace {

/// An octave's amplitude goes with its wavelength to this power, as measured on broken rock.
constexpr double hurst_exponent = 0.8;

/// No tetrahedron is squeezed to less than this share of its volume.
constexpr double least_volume_share = 0.2;

/// Unit vectors on a cubic grid, blended smoothly.
Vec3 value_noise(const Vec3& point, const Random& random) {
  const Vec3 low{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
  Vec3 sum;
  for (int corner = 0; corner < 8; ++corner) {
    double weight = 1;
    std::uint64_t key = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const int upper = corner >> axis & 1;
      const double rest = point[axis] - low[axis];
      const double eased = rest * rest * (3 - 2 * rest);
      weight *= upper != 0 ? eased : 1 - eased;
      key = (key << 21) + static_cast<std::uint64_t>(static_cast<std::int64_t>(low[axis]) + upper);
    }
    sum += random.fork(key).direction() * weight;
  }
  return sum;
}

/// At most 1 long. The finest octave is the lattice's own: a random vector at each node.
Vec3 fractal_noise(Lattice::Key node, const Vec3& offset, double wavelength, double spacing,
                   const Random& random) {
  Vec3 sum;
  double weight = 1;
  std::uint64_t octave = 1;
  for (double cell = wavelength / 2; cell > 1.2 * spacing; cell /= 2) {
    const Random stream = random.fork(octave++);
    sum +=
        value_noise(rotate(rotation_about(Random(stream).direction(), 1), offset) / cell, stream) *
        weight;
    weight = std::pow(std::max(cell / 2, spacing) / (wavelength / 2), hurst_exponent);
  }
  sum += random.fork(0).fork(node).direction() * (octave == 1 ? 1 : 0.7 * weight);
  return sum / std::max(1.0, length(sum));
}

double signed_size(const std::array<Vec3, 4>& corners) {
  return dot(double_area_vector(corners[0], corners[1], corners[2]), corners[3] - corners[0]);
}

}  // namespace

double NoiseField::strength_at(const Vec3& point) const {
  const Vec3 outside = max_each(window.min - point, point - window.max);
  return std::clamp(1 - outside[max_axis(outside)] / fade_width(), 0.0, 1.0);
}

LatticeWarp::LatticeWarp(const Lattice& lattice, const NoiseField& field,
                         std::vector<Lattice::Key> tetrahedra, const Random& random)
    : tetrahedra_(std::move(tetrahedra)), nodes_of_(tetrahedra_.size()) {
  std::vector<Lattice::Key> keys;
  for (const Lattice::Key tetrahedron : tetrahedra_) {
    for (const Lattice::Key node : Lattice::nodes_of(tetrahedron)) {
      // Tetrahedra of one cube follow each other, and repeat most of their nodes.
      const auto recent = keys.end() - std::min<std::ptrdiff_t>(8, std::ssize(keys));
      if (std::find(recent, keys.end(), node) == keys.end()) keys.push_back(node);
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  parallel_blocks(tetrahedra_.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const std::array<Lattice::Key, 4> nodes = Lattice::nodes_of(tetrahedra_[t]);
      for (std::size_t k = 0; k < 4; ++k) {
        nodes_of_[t][k] =
            static_cast<Index>(std::ranges::lower_bound(keys, nodes[k]) - keys.begin());
      }
    }
  });
  nodes_.resize(keys.size());
  parallel_blocks(keys.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3 point = lattice.to_space(Lattice::coordinates_of(keys[i]));
      const double strength = field.strength_at(point);
      const Vec3 noise = fractal_noise(keys[i], point - field.window.centre(), field.wavelength,
                                       lattice.spacing(), random);
      nodes_[i] = {point, noise * (strength * field.amplitude), strength == 0};
    }
  });
  unfold();
}

/// Draws the moves of a squeezed tetrahedron towards their mean, which lengthens none past the
/// amplitude, until none is left.
void LatticeWarp::unfold() {
  for (bool squeezed = true; squeezed;) {
    squeezed = false;
    for (const std::array<Index, 4>& nodes : nodes_of_) {
      std::array<Vec3, 4> before;
      std::array<Vec3, 4> after;
      Vec3 mean;
      for (std::size_t k = 0; k < 4; ++k) {
        before[k] = nodes_[nodes[k]].position;
        after[k] = before[k] + nodes_[nodes[k]].move;
        mean += nodes_[nodes[k]].move / 4;
      }
      if (!(signed_size(after) / signed_size(before) < least_volume_share)) continue;
      squeezed = true;
      for (const Index node : nodes) {
        if (!nodes_[node].pinned) nodes_[node].move = lerp(nodes_[node].move, mean, 0.3);
      }
    }
  }
}

Vec3 LatticeWarp::displacement(Index index, const Vec3& coordinates) const {
  const std::array<double, 4> weights = Lattice::weights_in(tetrahedra_[index], coordinates);
  Vec3 sum;
  for (std::size_t k = 0; k < 4; ++k) sum += nodes_[nodes_of_[index][k]].move * weights[k];
  return sum;
}

}  // namespace shatter
