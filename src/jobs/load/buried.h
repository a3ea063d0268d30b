#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/warnings.h"
#include "geometry/mesh.h"

namespace shatter {

/// Remembers which objects and materials a mesh shows, to name those that repair leaves no face of.
class BuriedCheck {
 public:
  explicit BuriedCheck(const Mesh& before);

  void note_buried(std::span<const Solid> after, const std::string& path, Warnings& warnings) const;

 private:
  std::vector<std::string> objects_, materials_;  ///< Empty where one has no face or no name.
};

}  // namespace shatter
