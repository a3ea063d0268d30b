#include "interiors/tiling_noise.h"

#include <cmath>

namespace shatter {
namespace {

/// For coordinates that are at most a few periods below 0.
int floor_of(double value) { return static_cast<int>(value + 65'536) - 65'536; }

int wrapped(int index, int period) {
  if (index >= 0 && index < period) return index;
  return (index % period + period) % period;
}

std::uint64_t node_bits(int x, int y, std::uint64_t seed) {
  return mix_bits((seed << 40U) + (static_cast<std::uint64_t>(y) << 20U) + x + 1);
}

}  // namespace

double tiling_noise(Vec2 at, int columns, int rows, std::uint64_t seed) {
  const double x = at.x * columns, y = at.y * rows;
  const int left = floor_of(x), low = floor_of(y);
  const auto node = [&](int right, int up) {
    const std::uint64_t bits =
        node_bits(wrapped(left + right, columns), wrapped(low + up, rows), seed);
    return static_cast<double>(bits & 0xffffU) / 0x7fff - 1;
  };
  const auto blend = [](double a, double b, double t) { return a + (b - a) * t * t * (3 - 2 * t); };
  return blend(blend(node(0, 0), node(1, 0), x - left), blend(node(0, 1), node(1, 1), x - left),
               y - low);
}

double tiling_fractal(Vec2 at, int columns, int rows, int octaves, std::uint64_t seed) {
  double sum = 0, weights = 0, weight = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * tiling_noise(at, columns << octave, rows << octave, 16 * seed + octave);
    weights += weight;
    weight *= 0.6;
  }
  return sum / weights;
}

CellPlace tiling_cells(Vec2 at, int side, std::uint64_t seed) {
  const Vec2 point = at * side;
  const int column = floor_of(point.x), row = floor_of(point.y);
  CellPlace place;
  double nearest = infinity, second = infinity;
  for (int y = row - 1; y <= row + 1; ++y) {
    for (int x = column - 1; x <= column + 1; ++x) {
      const std::uint64_t bits = node_bits(wrapped(x, side), wrapped(y, side), seed);
      const Vec2 site{x + static_cast<double>(bits & 0xffffU) / 0xffff,
                      y + static_cast<double>(bits >> 16U & 0xffffU) / 0xffff};
      const double squared = dot(point - site, point - site);
      second = std::min(second, std::max(nearest, squared));
      if (squared >= nearest) continue;
      nearest = squared;
      place = {bits, point - site};
    }
  }
  place.bits = mix_bits(place.bits);
  place.inset = (std::sqrt(second) - std::sqrt(nearest)) / 2;
  return place;
}

}  // namespace shatter
