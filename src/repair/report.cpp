#include <fmt/core.h>

#include "repair/repair.h"

namespace shatter {

void note(RepairReport& report, const RepairAction& action) {
  auto place = report.begin();
  // A failure must not be lost in the count of the parts where the step worked.
  const auto order = [](const RepairAction& of) { return std::pair(of.step, of.count == 0); };
  while (place != report.end() && order(*place) < order(action)) ++place;
  if (place != report.end() && order(*place) == order(action)) {
    place->count += action.count;
    place->only_touching = place->only_touching && action.only_touching;
  } else {
    report.insert(place, action);
  }
}

std::string describe(const RepairAction& action) {
  const auto counted = [&](std::string_view one, std::string_view several) {
    return fmt::format("{} {}", action.count, action.count == 1 ? one : several);
  };
  switch (action.step) {
    case RepairStep::weld:
      return fmt::format("welded {}", counted("vertex", "vertices"));
    case RepairStep::drop:
      return fmt::format("dropped {}", counted("collapsed or repeated triangle",
                                               "collapsed or repeated triangles"));
    case RepairStep::mend:
      return fmt::format("mended {}", counted("T-junction", "T-junctions"));
    case RepairStep::orient:
      return fmt::format("turned {} over", counted("triangle", "triangles"));
    case RepairStep::fill:
      return fmt::format("filled {}", counted("hole", "holes"));
    case RepairStep::unite:
      if (action.count == 0)
        return "could not unite its overlapping parts, which will overlap in the shards too";
      if (action.only_touching)
        return fmt::format("fused faces that touch in {}", counted("part", "parts"));
      return fmt::format("united overlaps in {}", counted("part", "parts"));
    case RepairStep::thicken:
      return fmt::format("thickened {}", counted("sheet", "sheets"));
    case RepairStep::remesh:
      break;
  }
  return fmt::format("remeshed the space that it encloses, with {}",
                     counted("triangle", "triangles"));
}

}  // namespace shatter
