#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace shatter::cli {

/// A flag, as the parser, the help, the manual page and shell completion see it.
struct Flag {
  /// What it sets: a recipe key, one of Command::own_flags, or a member of Invocation.
  enum class Target { recipe, command, invocation };

  std::string name;   ///< Such as "--fps".
  std::string value;  ///< Such as "N"; empty if it takes none.
  std::string help;
  Target target = Target::invocation;
  std::string key;
  std::string letter;              ///< Such as "-o".
  std::vector<std::string> words;  ///< The values to offer.
  bool gathers = false;            ///< Given twice, it has both values, not the later one.

  /// Such as "-o, --out".
  [[nodiscard]] std::string spellings(const std::string& separator) const {
    return letter.empty() ? name : letter + separator + name;
  }
};

[[nodiscard]] std::vector<Flag> flags_of(const Command& command);

}  // namespace shatter::cli
