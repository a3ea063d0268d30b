#pragma once

#include "structure/framework.h"

namespace shatter {

/// Members of a framework that would give way together.
struct Section {
  struct Side {
    Index member = 0;
    double sign = 1;  ///< -1 if the member runs against the section's normal.
  };
  std::vector<Side> members;
  Vec3 normal;

  double load = 0;       ///< The greatest stress in it, over what it bears.
  bool crushes = false;  ///< That stress is compression.
};

/// Fills in `load` and `crushes`, by beam theory, from the forces that were last solved for.
void weigh_section(const Framework& framework, Section& section);

}  // namespace shatter
