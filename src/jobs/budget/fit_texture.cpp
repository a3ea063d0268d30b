#include "jobs/budget/fit_texture.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/fail.h"
#include "scene/drop_frames.h"

namespace shatter {
namespace {

/// How much may be given up.
struct Concession {
  int least_fps;
  double tolerance_factor;
};

/// From the least noticeable to the most. The last is 3% of the model's size by default.
constexpr std::array<Concession, 6> concessions{
    {{1'000'000, 3}, {30, 3}, {30, 10}, {20, 10}, {15, 30}, {10, 30}}};

/// Narrows the tolerance to within about a tenth of the least that fits.
constexpr int tolerance_halvings = 5;

/// One texture, and how it stands to the budget.
struct Attempt {
  std::optional<Encoded> encoded;  ///< Nothing if it is too long a side, or misses its tolerance.
  Warnings warnings;
  std::string excess;  ///< Empty if it fits.
};

Attempt attempt(const Tracks& tracks, std::optional<double> tolerance, const Budget& budget,
                const EncodeTracks& encode_tracks) {
  Attempt result;
  try {
    result.encoded = encode_tracks(tracks, tolerance, result.warnings);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::request && error.kind() != ErrorKind::unmet) throw;
    result.excess = error.what();
    return result;
  }
  const auto check = [&](std::size_t bytes, std::int64_t limit, std::string_view key) {
    if (std::cmp_less_equal(bytes, limit)) return;
    result.excess = fmt::format(
        "it takes {} bytes, but budget.{} is {}; {}use fewer shards or frames", bytes, key, limit,
        result.encoded->animation.encoding == Encoding::keyed ? "" : "try --encoding keyed, or ");
  };
  const Animation& animation = result.encoded->animation;
  if (budget.max_gpu_bytes)
    check(animation.image.rgba.size(), *budget.max_gpu_bytes, "max_gpu_bytes");
  if (budget.max_png_bytes) check(png_of(animation).size(), *budget.max_png_bytes, "max_png_bytes");
  return result;
}

/// `best` fits at `loosest`.
void tighten(Attempt& best, double tightest, double loosest,
             const std::function<Attempt(double)>& attempt_at) {
  for (int halving = 0; halving <= tolerance_halvings && tightest < loosest; ++halving) {
    const double tolerance = halving == 0 ? tightest : std::sqrt(tightest * loosest);
    Attempt next = attempt_at(tolerance);
    (next.excess.empty() ? loosest : tightest) = tolerance;
    if (next.excess.empty()) best = std::move(next);
  }
}

std::string losses(const Encoded& encoded, int fps, std::optional<double> tolerance) {
  std::vector<std::string> parts;
  if (encoded.animation.fps != fps) {
    parts.push_back(fmt::format("has {} frames a second, not {}", encoded.animation.fps, fps));
  }
  if (tolerance && encoded.tolerance > *tolerance) {
    parts.push_back(
        fmt::format("has a tolerance of {:.3g} m, not {:.3g} m", encoded.tolerance, *tolerance));
  }
  return fmt::format("to fit, the texture {}", fmt::join(parts, ", and "));
}

}  // namespace

FittedTexture fit_texture(const Motion& motion, std::optional<double> tolerance,
                          const Budget& budget, const EncodeTracks& encode_tracks,
                          Warnings& warnings) {
  const int fps = motion.tracks.fps;
  FittedTexture result;
  Attempt best = attempt(motion.tracks, std::nullopt, budget, encode_tracks);
  std::vector<double> tried(fps + 1);  // Per stride: the loosest factor that did not fit.
  int lowest_fps = fps;
  for (const auto& [least_fps, factor] : concessions) {
    const int longest_stride = std::max(fps / least_fps, 1);
    for (int stride = 1; stride <= longest_stride && !best.excess.empty(); ++stride) {
      if (!can_drop_frames(motion.tracks, stride) || tried[stride] >= (tolerance ? factor : 1))
        continue;
      tried[stride] = factor;
      lowest_fps = fps / stride;
      result.gave_up = true;
      result.slower = stride > 1 ? std::optional(drop_frames(motion, stride)) : std::nullopt;
      const auto attempt_at = [&](std::optional<double> loosened) {
        return attempt((result.slower ? *result.slower : motion).tracks, loosened, budget,
                       encode_tracks);
      };
      best = attempt_at(tolerance ? std::optional(*tolerance * factor) : std::nullopt);
      if (tolerance && best.excess.empty())
        tighten(best, *tolerance, *tolerance * factor, attempt_at);
    }
  }
  if (!best.excess.empty()) {
    const double factor = concessions.back().tolerance_factor;
    fail(ErrorKind::unmet, "the texture does not fit even at {} frames a second{}: {}", lowest_fps,
         tolerance ? fmt::format(" and a tolerance of {:.3g} m", *tolerance * factor) : "",
         best.excess);
  }
  result.encoded = std::move(*best.encoded);
  warnings.insert(warnings.end(), best.warnings.begin(), best.warnings.end());
  if (result.gave_up) warnings.push_back(losses(result.encoded, fps, tolerance));
  return result;
}

}  // namespace shatter
