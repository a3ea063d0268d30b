#pragma once

#include "read/animation/keys.h"
#include "read/fbx/records.h"

namespace shatter {

inline constexpr double fbx_ticks_in_a_second = 46'186'158'000;

/// The keys of one number: constant, linear or cubic from each key to the next.
class FbxCurve {
 public:
  FbxCurve() = default;

  /// Shares `known_times` if given, which must be the record's own. `node` is for messages.
  FbxCurve(const FbxRecord& record, KeyTimes known_times, std::string_view node,
           const FileLine& where);

  [[nodiscard]] const KeyTimes& times() const { return times_; }  ///< Null if it has no keys.
  [[nodiscard]] double at(double seconds) const;

  /// The time of the first key whose value is not that of the first.
  [[nodiscard]] std::optional<double> first_change() const;

 private:
  /// The way from a key to the next.
  struct Segment {
    std::uint32_t flags = 0;
    double out_slope = 0, in_slope = 0;                ///< A second.
    double out_weight = 1.0 / 3, in_weight = 1.0 / 3;  ///< The handles, as shares of the way.
  };

  void read_segments(const FbxRecord& record, const FileLine& where);
  [[nodiscard]] double rise_before(std::size_t key) const;
  [[nodiscard]] double automatic_slope(std::size_t key, std::uint32_t flags) const;

  KeyTimes times_;
  std::vector<float> values_;      ///< Per key, or only one if the curve is constant.
  std::vector<Segment> segments_;  ///< Per key, or empty if all are linear.
};

}  // namespace shatter
