#include "read/animation/fbx_curve.h"

#include <algorithm>
#include <bit>

#include "read/animation/rig.h"

namespace shatter {
namespace {

// The bits of KeyAttrFlags.
constexpr std::uint32_t constant_key = 0x2;
constexpr std::uint32_t cubic_key = 0x8;
constexpr std::uint32_t holds_next_value = 0x100;  ///< Of a constant key.
constexpr std::uint32_t automatic_tangent = 0x100;
constexpr std::uint32_t tcb_tangent = 0x200;
constexpr std::uint32_t clamped_tangent = 0x5000;
constexpr std::uint32_t weighted_out = 0x1000000;
constexpr std::uint32_t weighted_in = 0x2000000;

constexpr double weight_unit = 9999;

std::vector<float> floats_in(const FbxRecord& record, const FileLine& where) {
  const std::vector<double> numbers = fbx_array(record, where);
  return {numbers.begin(), numbers.end()};
}

/// Whole numbers, or the bits of floats. The text form mostly gives those bits as whole numbers
/// too.
std::vector<std::uint32_t> words_in(const FbxRecord& record, const FileLine& where) {
  const char type = record.values.empty() ? 'i' : record.values[0].type;
  const bool are_floats =
      type == 'f' || (type == 'a' && record.text().find('.') != std::string_view::npos);
  std::vector<std::uint32_t> words;
  for (const double number : fbx_array(record, where)) {
    const auto whole = static_cast<std::int64_t>(std::abs(number) < 0x1p32 ? number : 0);
    words.push_back(are_floats ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                               : static_cast<std::uint32_t>(whole));
  }
  return words;
}

/// The parameter at which a Bezier curve from 0 to 1 with these handles reaches `share`.
double bezier_parameter(double out_weight, double in_weight, double share) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (hermite(0, 3 * out_weight, 1, 3 * in_weight, middle) < share ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

FbxCurve::FbxCurve(const FbxRecord& record, KeyTimes known_times, std::string_view node,
                   const FileLine& where)
    : times_(std::move(known_times)), values_(floats_in(record.child("KeyValueFloat"), where)) {
  if (!times_) {
    std::vector<double> times = fbx_array(record.child("KeyTime"), where);
    if (times.empty()) return;
    for (double& time : times) time /= fbx_ticks_in_a_second;
    check_key_times(times, node, where);
    times_ = std::make_shared<const std::vector<double>>(std::move(times));
  }
  if (values_.size() != times_->size()) {
    where.fail("a curve of the node {} has {} times but {} values", excerpt(node), times_->size(),
               values_.size());
  }
  check_key_values(values_, *times_, node, where);
  read_segments(record, where);
  if (segments_.empty() && !first_change()) values_ = std::vector{values_.front()};
}

/// The slope of the straight line that arrives at `key`; at the ends, of the nearest one.
double FbxCurve::rise_before(std::size_t key) const {
  key = std::clamp<std::size_t>(key, 1, values_.size() - 1);
  const double span = (*times_)[key] - (*times_)[key - 1];
  return span > 0 ? (double{values_[key]} - values_[key - 1]) / span : 0;
}

double FbxCurve::automatic_slope(std::size_t key, std::uint32_t flags) const {
  if (key == 0 || key + 1 == values_.size()) return 0;
  const double before = rise_before(key);
  const double after = rise_before(key + 1);
  const double span = (*times_)[key + 1] - (*times_)[key - 1];
  const double slope = span > 0 ? (double{values_[key + 1]} - values_[key - 1]) / span : 0;
  if ((flags & clamped_tangent) == 0) return slope;
  const double most = before * after > 0 ? 3 * std::min(std::abs(before), std::abs(after)) : 0;
  return std::clamp(slope, -most, most);  // It never overshoots a key.
}

// Runs of keys share four words: two slopes, two weights in one word, and a word that is not used.
void FbxCurve::read_segments(const FbxRecord& record, const FileLine& where) {
  const std::vector<std::uint32_t> flags = words_in(record.child("KeyAttrFlags"), where);
  const auto is_linear = [](std::uint32_t bits) {
    return (bits & (constant_key | cubic_key)) == 0;
  };
  if (values_.size() < 2 || std::ranges::all_of(flags, is_linear)) return;
  std::vector<std::uint32_t> words = words_in(record.child("KeyAttrDataFloat"), where);
  const std::vector<std::uint32_t> counts = words_in(record.child("KeyAttrRefCount"), where);
  words.resize(4 * flags.size());

  segments_.resize(values_.size());
  std::size_t key = 0;
  for (std::size_t run = 0; run < std::min(flags.size(), counts.size()); ++run) {
    const auto number = [&](std::size_t i) {
      return double{std::bit_cast<float>(words[4 * run + i])};
    };
    const auto weight = [&](std::uint32_t flag, int shift) {
      if ((flags[run] & flag) == 0) return 1.0 / 3;
      return std::min((words[4 * run + 2] >> shift & 0xffffU) / weight_unit, 1.0);
    };
    for (const std::size_t end = std::min(key + counts[run], values_.size()); key < end; ++key) {
      Segment& segment = segments_[key];
      segment = {flags[run], number(0), number(1), weight(weighted_out, 0),
                 weight(weighted_in, 16)};
      if ((segment.flags & cubic_key) == 0) continue;
      const std::size_t next = std::min(key + 1, values_.size() - 1);
      if ((segment.flags & tcb_tangent) != 0) {
        // Kochanek and Bartels: the words are the tension, continuity and bias of this key.
        const auto slope = [&](std::size_t at, double continuity) {
          return (1 - number(0)) / 2 *
                 ((1 + continuity) * (1 + number(2)) * rise_before(at) +
                  (1 - continuity) * (1 - number(2)) * rise_before(at + 1));
        };
        segment = {segment.flags, slope(key, number(1)), slope(next, 0)};
        if (key > 0 && (segments_[key - 1].flags & tcb_tangent) != 0) {
          segments_[key - 1].in_slope = slope(key, -number(1));
        }
      } else if ((segment.flags & automatic_tangent) != 0 && number(0) == 0 && number(1) == 0) {
        // Some exporters store the slopes that they found, and others leave them to the reader.
        segment.out_slope = automatic_slope(key, segment.flags);
        segment.in_slope = automatic_slope(next, segment.flags);
      }
    }
  }
}

double FbxCurve::at(double seconds) const {
  if (values_.size() == 1) return values_.front();
  const KeyPlace place = place_among(*times_, seconds);
  const double from = values_[place.before];
  if (place.before == place.after) return from;
  const double to = values_[place.after];
  const Segment segment = segments_.empty() ? Segment{} : segments_[place.before];
  if ((segment.flags & constant_key) != 0)
    return (segment.flags & holds_next_value) != 0 ? to : from;
  if ((segment.flags & cubic_key) == 0) return from + (to - from) * place.share;
  const bool is_weighted = (segment.flags & (weighted_out | weighted_in)) != 0;
  const double t = is_weighted
                       ? bezier_parameter(segment.out_weight, segment.in_weight, place.share)
                       : place.share;
  return hermite(from, 3 * segment.out_weight * segment.out_slope * place.span, to,
                 3 * segment.in_weight * segment.in_slope * place.span, t);
}

std::optional<double> FbxCurve::first_change() const {
  const auto same = std::ranges::adjacent_find(values_, std::not_equal_to<>());
  if (same == values_.end()) return std::nullopt;
  return (*times_)[static_cast<std::size_t>(same - values_.begin()) + 1];
}

}  // namespace shatter
