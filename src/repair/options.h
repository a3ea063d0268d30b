#pragma once

#include <array>
#include <string_view>

namespace shatter {

/// The repair chain, in order.
enum class RepairStep { weld, drop, mend, orient, fill, unite, thicken, remesh };

inline constexpr std::array<std::string_view, 8> repair_step_names = {
    "weld", "drop", "mend", "orient", "fill", "unite", "thicken", "remesh"};

[[nodiscard]] constexpr std::string_view name_of(RepairStep step) {
  return repair_step_names[static_cast<std::size_t>(step)];
}

enum class RepairMode {
  close,  ///< Make a closed solid, with the steps from `first` to `last`.
  none,   ///< Refuse a mesh that is not a sound solid already.
  open,   ///< Keep the surface as it is, to be cut with no caps.
};

struct RepairOptions {
  RepairMode mode = RepairMode::close;
  RepairStep first = RepairStep::weld;
  RepairStep last = RepairStep::remesh;
  double thickness = 0;  ///< Of sheets, in metres. 0 is a hundredth of the size.

  [[nodiscard]] constexpr bool allows(RepairStep step) const {
    return mode != RepairMode::none && first <= step && step <= last;
  }
};

}  // namespace shatter
