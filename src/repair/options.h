#pragma once

#include <array>
#include <string>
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

/// Sets the mode and the steps from "auto", "none", "open", a step's name, or a range such as
/// "weld..fill" or "..fill". Throws a request error for anything else.
void choose_repair(RepairOptions& options, std::string_view text);

/// The text that choose_repair takes back to the same mode and steps.
[[nodiscard]] std::string spell_repair(const RepairOptions& options);

}  // namespace shatter
