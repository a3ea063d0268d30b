#pragma once

#include <string>

namespace shatter {

/// A file that a run read, or looked for.
struct InputRecord {
  std::string path;  ///< As it was opened.
  std::string hash;  ///< hash_of() its bytes; empty if it was not there.

  [[nodiscard]] bool found() const { return !hash.empty(); }
};

}  // namespace shatter
