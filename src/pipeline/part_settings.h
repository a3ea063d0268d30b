#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "fracture/coat.h"
#include "pipeline/fracture_level.h"

namespace shatter {

/// How one of Fracture::parts is cut.
struct PartSettings {
  Part part;
  std::string key;   ///< Its table, such as "part.1". Empty for what no part names.
  std::string name;  ///< What joints call it, if anything.

  std::optional<std::vector<FractureLevel>> levels;  ///< Unset, the top-level ones.
  std::optional<FractureLevel> struck;               ///< The pattern of its own `dynamic`.

  /// For a message.
  [[nodiscard]] std::string label() const {
    if (key.empty()) return "what no part names";
    return name.empty() ? key : key + " (\"" + name + "\")";
  }
};

/// One `[[joint]]` table.
struct JointOptions {
  /// Names of parts or objects, with wildcards.
  std::optional<std::array<std::string, 2>> between;
  std::optional<Zone> within;
  double strength = 0;  ///< Pa
};

}  // namespace shatter
