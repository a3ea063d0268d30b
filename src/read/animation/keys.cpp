#include "read/animation/keys.h"

#include <algorithm>

#include "geometry/box.h"

namespace shatter {
namespace {

template <std::size_t Width>
std::array<double, Width> numbers_at(const VectorCurve& curve, const KeyPlace& place) {
  const bool is_cubic = curve.blend == VectorCurve::Blend::cubic;
  const std::size_t stride = is_cubic ? 3 * Width : Width;
  const float* from = curve.values.data() + stride * place.before + (is_cubic ? Width : 0);
  const float* to = from + stride * (place.after - place.before);
  const double t = curve.blend == VectorCurve::Blend::step ? 0 : place.share;
  std::array<double, Width> numbers{};
  for (std::size_t i = 0; i < Width; ++i) {
    numbers[i] = is_cubic ? hermite(from[i], from[i + Width] * place.span, to[i],
                                    *(to + i - Width) * place.span, t)
                          : from[i] + (double{to[i]} - from[i]) * t;
  }
  return numbers;
}

bool lands_on_frames(std::span<const TakeTimes> takes, int fps) {
  constexpr double slack = 0.02;  // Of a frame.
  for (const TakeTimes& take : takes) {
    for (const KeyTimes& times : take.curves) {
      for (const double time : *times) {
        const double frame = (time - take.start) * fps;
        const bool counts = time > take.start && time <= take.end;
        if (counts && std::abs(frame - std::floor(frame + 0.5)) > slack) return false;
      }
    }
  }
  return true;
}

}  // namespace

KeyPlace place_among(const std::vector<double>& times, double seconds) {
  const double rounding = 3e-7 * std::abs(seconds) + 1e-9;
  const double late = seconds + rounding;
  const std::size_t last = times.size() - 1;
  if (late <= times.front()) return {};
  if (late >= times.back()) return {last, last};

  // Most curves have a key on every frame, and then no search is needed.
  const double guess = (late - times.front()) / (times.back() - times.front());
  std::size_t before =
      std::min(static_cast<std::size_t>(guess * static_cast<double>(last)), last - 1);
  if (times[before] > late || times[before + 1] <= late) {
    before = static_cast<std::size_t>(std::ranges::upper_bound(times, late) - times.begin()) - 1;
  }
  if (seconds - times[before] <= rounding) return {before, before};
  const double span = times[before + 1] - times[before];
  return {before, before + 1, (seconds - times[before]) / span, span};
}

Quat slerp(const Quat& from, const Quat& to, double t) {
  const double angle = std::acos(std::min(std::abs(dot(from, to)), 1.0));
  if (angle < 1e-4) return nlerp(from, to, t);
  const double toward = std::sin(t * angle);
  return nlerp(from, to, toward / (std::sin((1 - t) * angle) + toward));
}

void VectorCurve::shorten_if_constant() {
  const auto width = static_cast<std::ptrdiff_t>(values.size() / times->size());
  if (blend == Blend::cubic || !std::equal(values.begin() + width, values.end(), values.begin()))
    return;
  values = std::vector(values.begin(), values.begin() + width);
  times = std::make_shared<const std::vector<double>>(1, times->front());
}

Vec3 VectorCurve::vector_at(double seconds) const {
  const auto [x, y, z] = numbers_at<3>(*this, place_among(*times, seconds));
  return {x, y, z};
}

Quat VectorCurve::rotation_at(double seconds) const {
  const auto rotation = [&](const KeyPlace& place) {
    const auto [x, y, z, w] = numbers_at<4>(*this, place);
    return normalized(Quat{x, y, z, w});
  };
  const KeyPlace place = place_among(*times, seconds);
  if (blend != Blend::linear || place.before == place.after) return rotation(place);
  return slerp(rotation({place.before, place.before}), rotation({place.after, place.after}),
               place.share);
}

void TakeTimes::add(const KeyTimes& times) {
  if (!curves.empty() && curves.back() == times) return;
  start = curves.empty() ? times->front() : std::min(start, times->front());
  end = curves.empty() ? times->back() : std::max(end, times->back());
  curves.push_back(times);
}

std::optional<int> frame_rate_of(std::span<const TakeTimes> takes) {
  constexpr int slowest = 20;  // Keys that are farther apart are poses, with motion between them.
  constexpr int fastest = 1000;
  constexpr int fastest_guess = 240;  // At higher rates, a few keys would fit one by chance.
  double gap = infinity;
  for (const TakeTimes& take : takes) {
    for (const KeyTimes& times : take.curves) {
      for (std::size_t k = 1; k < times->size(); ++k) {
        if (const double step = (*times)[k] - (*times)[k - 1]; step > 0) gap = std::min(gap, step);
      }
    }
  }
  if (const double rate = std::round(1 / gap); rate >= slowest && rate <= fastest) {
    if (lands_on_frames(takes, static_cast<int>(rate))) return static_cast<int>(rate);
  }
  for (const int usual : {60, 48, 50}) {
    if (lands_on_frames(takes, usual)) return usual;
  }
  for (int rate = slowest; rate <= fastest_guess; ++rate) {
    if (lands_on_frames(takes, rate)) return rate;
  }
  return std::nullopt;
}

}  // namespace shatter
