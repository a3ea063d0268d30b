#pragma once

#include "cut/plane/workpiece.h"
#include "cut/region.h"

namespace shatter {

struct CutSettings {
  /// A position this close to a plane is on it.
  double tolerance = 0;

  /// The tolerance for a plane that several positions are this close to, which is seldom chance.
  /// Faces that were modelled in a plane, then rounded in a file, would otherwise leave a film on
  /// the wrong side of it.
  double coplanar_tolerance = 0;

  bool caps = true;
};

/// Settings for cutting something that lies in `bounds`.
[[nodiscard]] CutSettings cut_settings_for(const Box& bounds);

/// Removes what is above `wall`, and caps the opening with one face. Does not allocate once the
/// buffers of `work` and of the calling thread have grown.
void cut_away(Workpiece& work, const Wall& wall, const CutSettings& settings);

}  // namespace shatter
