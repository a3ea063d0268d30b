// Sort and sweep along x, within strips across z. Debris changes all its neighbours within a few
// frames, so starting afresh is several times quicker than updating a tree.

#include "physics/collision/broad_phase.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/parallel.h"
#include "physics/collision/hull.h"

namespace shatter {
namespace {

/// Enough to tell how the boxes are spread. With under twice as many, one strip is quickest.
constexpr std::size_t sampled_boxes = 128;

/// The boxes that reach into one strip, in order of their least x.
class Strip {
 public:
  void add(const SweptBox& box, bool starts_here) {
    boxes_.push_back(&box);
    starts_here_.push_back(static_cast<char>(starts_here));
  }

  void sweep(std::vector<PairKey>& pairs) const {
    const std::size_t count = boxes_.size();
    const std::size_t stride = count + 4;
    std::vector<float> columns(5 * stride, std::numeric_limits<float>::infinity());
    for (std::size_t i = 0; i < count; ++i) {
      const SweptBox& box = *boxes_[i];
      const std::array row{box.min.x, box.min.y, box.max.y, box.min.z, box.max.z};
      for (std::size_t k = 0; k < row.size(); ++k) columns[k * stride + i] = row[k];
    }
    const auto four = [&](std::size_t column, std::size_t first) {
      Lanes lanes;
      std::memcpy(&lanes, &columns[column * stride + first], sizeof lanes);
      return lanes;
    };

    std::vector<Index> found(stride);
    for (std::size_t i = 0; i < count; ++i) {
      const SweptBox box = *boxes_[i];
      std::size_t hits = 0;
      for (std::size_t j = i + 1; j < count && columns[j] <= box.max.x; j += 4) {
        const auto overlap = (four(0, j) <= box.max.x) & (four(1, j) <= box.max.y) &
                             (four(2, j) >= box.min.y) & (four(3, j) <= box.max.z) &
                             (four(4, j) >= box.min.z);
#pragma GCC unroll 4
        for (std::size_t k = 0; k < 4; ++k) {
          found[hits] = static_cast<Index>(j + k);
          hits += static_cast<std::size_t>(overlap[k] & 1);
        }
      }
      for (const Index j : std::span(found).first(hits)) {
        // Two boxes may share several strips. They are paired in the first of those.
        if (j < count && (starts_here_[i] | starts_here_[j]) != 0 &&
            box.group != boxes_[j]->group) {
          pairs.push_back(pair_key(box.item, boxes_[j]->item));
        }
      }
    }
  }

 private:
  std::vector<const SweptBox*> boxes_;
  std::vector<char> starts_here_;
};

/// Where each strip but the first begins, so that each gets about as many boxes.
std::vector<float> strip_edges(std::span<const SweptBox> boxes) {
  std::vector<float> starts, widths;
  for (std::size_t i = 0; i < boxes.size(); i += 1 + boxes.size() / sampled_boxes) {
    starts.push_back(boxes[i].min.z);
    widths.push_back(boxes[i].max.z - boxes[i].min.z);
  }
  std::vector<float> edges;
  if (boxes.size() < 2 * sampled_boxes) return edges;
  std::ranges::sort(starts);
  std::ranges::sort(widths);
  float last = starts.front();
  for (std::size_t i = 4; i < starts.size(); i += 4) {
    if (starts[i] > last + 2 * widths[widths.size() / 2]) edges.push_back(last = starts[i]);
  }
  return edges;
}

/// Renames the axes, so that the boxes are spread most along x, and least along y.
void turn_to_spread(std::span<SweptBox> boxes) {
  Vec3 sum, squares;
  for (const SweptBox& box : boxes) {
    const Vec3 at = to_double(box.min);
    sum += at;
    squares += {at.x * at.x, at.y * at.y, at.z * at.z};
  }
  std::array<std::size_t, 3> axes{0, 1, 2};
  std::ranges::stable_sort(axes, {}, [&](std::size_t axis) {
    return squares[axis] * static_cast<double>(boxes.size()) - sum[axis] * sum[axis];
  });
  const auto turned = [&](const Vec3f& v) {
    const std::array parts{v.x, v.y, v.z};
    return Vec3f{parts[axes[2]], parts[axes[0]], parts[axes[1]]};
  };
  for (SweptBox& box : boxes) box = {turned(box.min), turned(box.max), box.item, box.group};
}

}  // namespace

void find_overlaps(std::vector<SweptBox>& boxes, std::vector<PairKey>& pairs) {
  if (boxes.size() >= 2 * sampled_boxes) turn_to_spread(boxes);
  std::ranges::sort(boxes, {}, [](const SweptBox& box) { return box.min.x; });
  const std::vector<float> edges = strip_edges(boxes);
  std::vector<Strip> strips(edges.size() + 1);
  for (const SweptBox& box : boxes) {
    std::size_t strip = 0;
    for (const float edge : edges) strip += edge <= box.min.z ? 1 : 0;
    strips[strip].add(box, true);
    while (strip < edges.size() && edges[strip] <= box.max.z) strips[++strip].add(box, false);
  }
  std::vector<std::vector<PairKey>> found(strips.size());
  parallel_for(strips.size(), [&](std::size_t i) { strips[i].sweep(found[i]); });
  for (const auto& some : found) pairs.insert(pairs.end(), some.begin(), some.end());
}

void sort_pairs(std::vector<PairKey>& pairs, Index count) {
  std::vector<PairKey> sorted(pairs.size());
  std::vector<Index> starts;
  for (const std::size_t half : {1U, 0U}) {
    starts.assign(count + 1, 0);
    for (const PairKey key : pairs) ++starts[pair_of(key)[half] + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const PairKey key : pairs) sorted[starts[pair_of(key)[half]]++] = key;
    pairs.swap(sorted);
  }
}

}  // namespace shatter
