#pragma once

#include <cstdint>
#include <string>

#include "platform/write_files.h"

namespace shatter {

/// A hidden folder inside an output folder, which one process holds at a time. The system frees its
/// lock when that process dies, so what a killed run leaves can be told from work in progress.
class Staging {
 public:
  /// Waits for any other holder of the same `purpose`, and creates `folder` if it is missing.
  Staging(const std::string& folder, const std::string& purpose, const Cancelled& cancelled);

  /// Removes the staging folder with all that it holds.
  ~Staging();

  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const { return path_in(path_, name); }

 private:
  std::string path_;
  std::intptr_t lock_ = 0;
};

/// Removes the staging folders in `folder` that no living process holds.
void remove_abandoned_staging(const std::string& folder);

/// Throws an output error with the system's words for `error_number`.
[[noreturn]] void fail_to_write(const std::string& path, int error_number);

/// Throws an output error if the run has been cancelled.
void stop_if(const Cancelled& cancelled);

}  // namespace shatter
