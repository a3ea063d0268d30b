#include "encode/reduce_keys.h"

#include <algorithm>

#include "encode/blend.h"

namespace shatter {
namespace {

enum class Path { none, straight, falling };

class SpanTester {
 public:
  SpanTester(std::span<const packed::TrackKey> keys, std::span<const Pose> wanted,
             const KeyFit& fit)
      : wanted_(wanted), fit_(fit) {
    decoded_.reserve(keys.size());
    for (const packed::TrackKey& key : keys) {
      decoded_.push_back({packed::to_vector(key.offset) * fit.position_step,
                          packed::rotation_from(key.rotation, fit.rotation_bits)});
    }
  }

  /// The path between two keys that keeps the frames between them within the tolerance.
  [[nodiscard]] Path path(int from, int to) const {
    // The middle frame tells the two paths apart, and is the likeliest to fail.
    const int middle = (from + to) / 2;
    const Vec3 shift = straight_shift(from, to, middle);
    const Vec3 sag = packed::sag(fit_.gravity, middle - from, to - from);
    const bool falls = length_squared(shift + sag) < length_squared(shift);
    if (!holds(from, to, middle, falls)) return Path::none;
    for (int frame = from + 1; frame < to; ++frame) {
      if (frame != middle && !holds(from, to, frame, falls)) return Path::none;
    }
    return falls ? Path::falling : Path::straight;
  }

 private:
  [[nodiscard]] Vec3 straight_shift(int from, int to, int frame) const {
    const double t = static_cast<double>(frame - from) / (to - from);
    return lerp(decoded_[from].position, decoded_[to].position, t) - wanted_[frame].position;
  }

  [[nodiscard]] bool holds(int from, int to, int frame, bool falls) const {
    Vec3 shift = straight_shift(from, to, frame);
    if (falls) shift += packed::sag(fit_.gravity, frame - from, to - from);
    if (length_squared(shift) > fit_.tolerance * fit_.tolerance) return false;
    const Quat rotation = blend_rotations(decoded_[from].rotation, decoded_[to].rotation,
                                          static_cast<double>(frame - from) / (to - from));
    return error_within(fit_.radius, shift, swing_between(wanted_[frame].rotation, rotation)) <=
           fit_.tolerance;
  }

  std::vector<Pose> decoded_;
  std::span<const Pose> wanted_;
  const KeyFit& fit_;
};

}  // namespace

std::vector<packed::TrackKey> reduce_keys(std::span<const packed::TrackKey> keys,
                                          std::span<const Pose> wanted, const KeyFit& fit) {
  // Rounding makes some spans fail where a longer one holds, so the search goes on past a failure.
  // Its stride grows with the span, which keeps a long span from costing its length squared.
  constexpr int failures_allowed = 3;
  const SpanTester tester(keys, wanted, fit);
  const int last = static_cast<int>(keys.size()) - 1;
  std::vector<packed::TrackKey> kept;
  for (int from = 0; from < last;) {
    int reach = from + 1;
    Path best = Path::straight;
    for (int to = reach, failures = 0; to < last && failures < failures_allowed;) {
      to = std::min(last, to + 1 + (to - from) / 8);
      const Path path = tester.path(from, to);
      failures = path == Path::none ? failures + 1 : 0;
      if (path != Path::none) {
        reach = to;
        best = path;
      }
    }
    kept.push_back(keys[from]);
    kept.back().falls = best == Path::falling;
    from = reach;
  }
  kept.push_back(keys.back());
  return kept;
}

}  // namespace shatter
