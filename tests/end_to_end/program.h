#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "base/value.h"
#include "support/folders.h"

namespace shatter::testing {

using Arguments = std::vector<std::string>;

/// How a program ended.
struct Finished {
  int exit_code = 0;  ///< 128 plus the signal, if one ended it.
  std::string out, err;

  /// `out` as JSON.
  [[nodiscard]] Value json() const;
};

/// A program that is running in a process group of its own, which is killed if it outlives this.
class Process {
 public:
  /// `command[0]` is looked up in PATH. It starts in `folder`, or with none in an empty one.
  explicit Process(const Arguments& command, const std::string& folder = "");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Signals the program alone, not its children.
  void send(int signal) const;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string err_so_far() const;
  Finished wait();

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

/// The path of the built `shatter`.
[[nodiscard]] std::string shatter_program();

/// Runs any program to its end.
Finished run(const Arguments& command, const std::string& folder = "");

/// Runs `shatter` with `arguments` in `folder`.
Finished run_shatter(Arguments arguments, const std::string& folder = "");

/// Runs it with --json as well, and returns the report. Throws, with the message, if it fails.
Value report_of(Arguments arguments, const std::string& folder = "");

[[nodiscard]] Value read_json(const std::string& path);

/// Every file in `folder` and below, hidden ones too: relative path to hash. An empty folder
/// counts.
[[nodiscard]] std::map<std::string, std::string> contents_of(const std::string& folder);

}  // namespace shatter::testing
