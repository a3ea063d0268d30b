#include <algorithm>
#include <array>
#include <bit>

#include "base/cancellation.h"
#include "read/read_drawing.h"

namespace shatter {
namespace {

/// Marks shorter than this share of the image are dust.
constexpr double dust_share = 0.015;

/// Gaps in the ink of up to this many pixels are filled.
constexpr std::size_t pinhole_pixels = 12;

/// A traced line stays within this many pixels of the thinned one.
constexpr double trace_tolerance = 1.2;

/// Black and white pixels, with a border of one blank pixel all round.
struct InkMap {
  int stride = 0, rows = 0;
  std::vector<std::uint8_t> ink;

  /// To the neighbours, clockwise from the one above.
  [[nodiscard]] std::array<int, 8> steps() const {
    return {-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1};
  }
  [[nodiscard]] int size() const { return stride * rows; }
  [[nodiscard]] Vec2 centre_of(int pixel) const {
    const int row = pixel / stride;
    return {pixel % stride - 0.5, rows - 1.5 - row};
  }
  [[nodiscard]] std::array<bool, 8> around(int pixel) const {
    std::array<bool, 8> inked{};
    for (std::size_t k = 0; k < 8; ++k) inked[k] = ink[pixel + steps()[k]] != 0;
    return inked;
  }
};

/// The ink is the rarer side of the tone halfway between darkest and lightest.
InkMap find_ink(const Image& image) {
  std::vector<std::uint8_t> tones(image.rgba.size() / 4);
  std::pair<int, int> range;
  // Light lines on a clear ground show only against black.
  for (const int ground : {255, 0}) {
    for (std::size_t i = 0; i < tones.size(); ++i) {
      const std::uint8_t* const pixel = &image.rgba[4 * i];
      const int grey = (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
      tones[i] = static_cast<std::uint8_t>((grey * pixel[3] + ground * (255 - pixel[3])) / 255);
    }
    const auto [low, high] = std::ranges::minmax(tones);
    range = {low, high};
    if (high - low >= 32) break;
  }
  InkMap map{image.width + 2, image.height + 2};
  map.ink.resize(map.size());
  if (range.second - range.first < 32) return map;
  const auto is_dark = [&](int tone) { return 2 * tone < range.first + range.second; };
  const bool dark_ink = 2 * std::ranges::count_if(tones, is_dark) <= std::ssize(tones);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      map.ink[(y + 1) * map.stride + x + 1] =
          is_dark(tones[y * image.width + x]) == dark_ink ? 1 : 0;
    }
  }
  return map;
}

/// Wipes dust and fills pinholes.
void clean_ink(InkMap& map) {
  std::vector<bool> seen(map.ink.size());
  std::vector<int> patch;
  for (int start = 0; start < map.size(); ++start) {
    if (seen[start]) continue;
    throw_if_cancelled();
    const std::uint8_t ink = map.ink[start];
    seen[start] = true;
    patch = {start};
    double reach = 0;
    for (std::size_t i = 0; i < patch.size(); ++i) {
      if (ink != 0) reach = std::max(reach, length(map.centre_of(patch[i]) - map.centre_of(start)));
      // Ink holds together across corners, and so paper does not.
      for (std::size_t k = 0; k < 8; k += ink != 0 ? 1 : 2) {
        const int next = patch[i] + map.steps()[k];
        if (next < 0 || next >= map.size() || seen[next] || map.ink[next] != ink) continue;
        seen[next] = true;
        patch.push_back(next);
      }
    }
    const bool is_flaw = ink != 0 ? reach < dust_share * std::max(map.stride, map.rows)
                                  : start > 0 && patch.size() <= pinhole_pixels;
    if (!is_flaw) continue;
    for (const int pixel : patch) map.ink[pixel] ^= 1;
  }
}

bool can_thin(const std::array<bool, 8>& p, bool odd_pass) {
  int parts = 0;
  int first_pairs = 0;
  int second_pairs = 0;
  for (std::size_t k = 0; k < 8; k += 2) {
    parts += int{!p[k] && (p[k + 1] || p[(k + 2) % 8])};
    first_pairs += int{p[(k + 7) % 8] || p[k]};
    second_pairs += int{p[k] || p[k + 1]};
  }
  const int pairs = std::min(first_pairs, second_pairs);
  const bool sheltered =
      odd_pass ? (p[0] || p[1] || !p[3]) && p[2] : (p[4] || p[5] || !p[7]) && p[6];
  return parts == 1 && pairs >= 2 && pairs <= 3 && !sheltered;
}

/// Wears the ink down to lines one pixel wide, by Guo and Hall's method. A pixel is looked at again
/// only in the two passes after a neighbour went.
void thin_ink(InkMap& map) {
  std::vector<int> watched;
  std::vector<std::uint8_t> looks_left(map.ink.size());
  const auto watch = [&](int pixel) {
    if (map.ink[pixel] == 0) return;
    if (looks_left[pixel] == 0) watched.push_back(pixel);
    looks_left[pixel] = 2;
  };
  for (int pixel = 0; pixel < map.size(); ++pixel) watch(pixel);
  std::vector<int> worn;
  for (bool odd_pass = false; !watched.empty(); odd_pass = !odd_pass) {
    throw_if_cancelled();
    worn.clear();
    std::erase_if(watched, [&](int pixel) {
      if (!can_thin(map.around(pixel), odd_pass)) return --looks_left[pixel] == 0;
      worn.push_back(pixel);
      return true;
    });
    for (const int pixel : worn) map.ink[pixel] = 0;
    for (const int pixel : worn) {
      for (const int step : map.steps()) watch(pixel + step);
    }
  }
}

/// Per pixel, a bit for each neighbour that its line goes on to. No three or four form a ring.
std::vector<std::uint8_t> link_pixels(const InkMap& map) {
  std::vector<std::uint8_t> links(map.ink.size());
  for (int pixel = 0; pixel < map.size(); ++pixel) {
    if (map.ink[pixel] == 0) continue;
    const std::array<bool, 8> p = map.around(pixel);
    const std::array<bool, 4> linked{p[2] && !(p[3] && p[4]), p[3] && !p[2] && !p[4], p[4],
                                     p[5] && !p[4] && !p[6]};
    for (std::size_t k = 2; k < 6; ++k) {
      if (!linked[k - 2]) continue;
      links[pixel] |= static_cast<std::uint8_t>(1 << k);
      links[pixel + map.steps()[k]] |= static_cast<std::uint8_t>(1 << (k + 4) % 8);
    }
  }
  return links;
}

/// Douglas and Peucker's method.
Stroke simplified_stroke(const Stroke& stroke) {
  Stroke kept{stroke.front()};
  std::vector<std::size_t> goals{stroke.size() - 1};
  for (std::size_t from = 0; !goals.empty();) {
    const Vec2 run = stroke[goals.back()] - stroke[from];
    std::size_t farthest = from;
    double most = trace_tolerance;
    for (std::size_t i = from + 1; i < goals.back(); ++i) {
      const Vec2 offset = stroke[i] - stroke[from];
      const double along =
          run == Vec2{} ? 0 : std::clamp(dot(offset, run) / dot(run, run), 0.0, 1.0);
      if (length(offset - run * along) <= most) continue;
      most = length(offset - run * along);
      farthest = i;
    }
    if (farthest != from) {
      goals.push_back(farthest);
      continue;
    }
    from = goals.back();
    goals.pop_back();
    kept.push_back(stroke[from]);
  }
  return kept;
}

}  // namespace

Drawing trace_cracks(const Image& image) {
  Drawing drawing{.page = {static_cast<double>(image.width), static_cast<double>(image.height)}};
  if (image.rgba.empty()) return drawing;
  InkMap map = find_ink(image);
  clean_ink(map);
  thin_ink(map);
  const std::vector<std::uint8_t> links = link_pixels(map);
  std::vector<std::uint8_t> untraced = links;

  // Lines between ends and junctions come first, and what is then left are plain rings.
  for (const bool rings : {false, true}) {
    for (int start = 0; start < map.size(); ++start) {
      while (untraced[start] != 0 && (rings || std::popcount(links[start]) != 2)) {
        Stroke stroke{map.centre_of(start)};
        int pixel = start;
        do {
          const int k = std::countr_zero(untraced[pixel]);
          untraced[pixel] ^= static_cast<std::uint8_t>(1 << k);
          pixel += map.steps()[k];
          untraced[pixel] ^= static_cast<std::uint8_t>(1 << (k + 4) % 8);
          stroke.push_back(map.centre_of(pixel));
        } while (pixel != start && std::popcount(links[pixel]) == 2);
        drawing.strokes.push_back(simplified_stroke(stroke));
      }
    }
  }
  return drawing;
}

}  // namespace shatter
