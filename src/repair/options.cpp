#include "repair/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/fail.h"

namespace shatter {

void choose_repair(RepairOptions& options, std::string_view text) {
  options = {.thickness = options.thickness};
  if (text == "none") options.mode = RepairMode::none;
  if (text == "open") options.mode = RepairMode::open;
  if (text == "auto" || options.mode != RepairMode::close) return;

  const std::size_t dots = text.find("..");
  const auto step_named = [&](std::string_view name, RepairStep if_left_out) {
    if (name.empty() && dots != text.npos) return if_left_out;
    for (std::size_t i = 0; i < repair_step_names.size(); ++i) {
      if (repair_step_names[i] == name) return static_cast<RepairStep>(i);
    }
    fail(ErrorKind::request,
         "repair cannot be \"{}\"; use auto, none, open, a step or FIRST..LAST, where the steps "
         "are {}",
         text, fmt::join(repair_step_names, ", "));
  };
  options.first = step_named(text.substr(0, dots), options.first);
  options.last = step_named(dots == text.npos ? text : text.substr(dots + 2), options.last);
  if (options.first > options.last) {
    fail(ErrorKind::request, "repair cannot be \"{}\", because {} comes after {}", text,
         name_of(options.first), name_of(options.last));
  }
}

std::string spell_repair(const RepairOptions& options) {
  if (options.mode != RepairMode::close) return options.mode == RepairMode::none ? "none" : "open";
  if (options.allows(RepairStep::weld) && options.allows(RepairStep::remesh)) return "auto";
  return fmt::format("{}..{}", name_of(options.first), name_of(options.last));
}

}  // namespace shatter
