#include "preview/palette.h"

#include <algorithm>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "geometry/box.h"

namespace shatter {
namespace {

constexpr int cube_side = 64;
constexpr std::size_t cube_cells = std::size_t{cube_side} * cube_side * cube_side;

std::size_t cube_cell(const std::uint8_t* rgb) {
  return ((rgb[0] / 4) * cube_side + rgb[1] / 4) * cube_side + rgb[2] / 4;
}

struct Swatch {
  Vec3 color;
  double weight = 0;
};

/// The mean colour in each cell that is used. The weight is the root of the count, so that the
/// backdrop does not take all the colours.
std::vector<Swatch> swatches_in(std::span<const Image> pictures) {
  std::vector<Swatch> cells(cube_cells);
  for (const Image& picture : pictures) {
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
      const std::uint8_t* rgb = &picture.rgba[at];
      Swatch& cell = cells[cube_cell(rgb)];
      cell.color += Vec3{1.0 * rgb[0], 1.0 * rgb[1], 1.0 * rgb[2]};
      ++cell.weight;
    }
  }
  std::erase_if(cells, [](const Swatch& cell) { return cell.weight == 0; });
  for (Swatch& cell : cells) cell = {cell.color / cell.weight, std::sqrt(cell.weight)};
  return cells;
}

struct SwatchGroup {
  std::span<Swatch> swatches;
  Vec3 mean;
  Vec3 spread;  ///< Weighted squared distances from the mean, summed for each channel.

  explicit SwatchGroup(std::span<Swatch> members) : swatches(members) {
    double weight = 0;
    for (const Swatch& swatch : swatches) {
      mean += swatch.color * swatch.weight;
      weight += swatch.weight;
    }
    mean = mean / weight;
    for (const Swatch& swatch : swatches) {
      spread += times_each(swatch.color - mean, swatch.color - mean) * swatch.weight;
    }
  }

  [[nodiscard]] double widest() const { return swatches.size() > 1 ? spread[max_axis(spread)] : 0; }
};

}  // namespace

Palette::Palette(std::span<const Image> pictures, std::size_t size) : nearest_(cube_cells) {
  std::vector<Swatch> swatches = swatches_in(pictures);
  std::vector<SwatchGroup> groups{SwatchGroup(swatches)};
  while (groups.size() < size) {
    throw_if_cancelled();
    SwatchGroup& group = *std::ranges::max_element(groups, {}, &SwatchGroup::widest);
    if (group.widest() < 1e-6) break;
    const std::size_t axis = max_axis(group.spread);
    const auto is_lower = [&](const Swatch& swatch) {
      return swatch.color[axis] < group.mean[axis];
    };
    const auto end = group.swatches.end();
    const std::span<Swatch> upper(std::stable_partition(group.swatches.begin(), end, is_lower),
                                  end);
    group = SwatchGroup(group.swatches.first(group.swatches.size() - upper.size()));
    groups.emplace_back(upper);
  }
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
  for (const SwatchGroup& group : groups) {
    colors_.push_back({byte(group.mean.x), byte(group.mean.y), byte(group.mean.z)});
  }

  parallel_blocks(cube_cells, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      const auto level = [&](int shift) { return static_cast<int>(cell >> shift & 63) * 4 + 2; };
      int least = std::numeric_limits<int>::max();
      for (std::size_t index = 0; index < colors_.size(); ++index) {
        const int red = level(12) - colors_[index][0];
        const int green = level(6) - colors_[index][1];
        const int blue = level(0) - colors_[index][2];
        const int gap = red * red + green * green + blue * blue;
        least = std::min(least, gap << 8 | static_cast<int>(index));
      }
      nearest_[cell] = static_cast<std::uint8_t>(least);
    }
  });
}

std::vector<std::uint8_t> Palette::indices_of(const Image& picture) const {
  std::vector<std::uint8_t> indices(picture.rgba.size() / 4);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = nearest_[cube_cell(&picture.rgba[4 * i])];
  }
  return indices;
}

}  // namespace shatter
