#pragma once

#include <sys/types.h>

#include <functional>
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

/// The path of the built `shatter`, or of the one that $SHATTER_TEST_PROGRAM names.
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

/// Polls until `condition` holds, and gives up after a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Of volume 1/6.
inline constexpr std::string_view tetrahedron_obj =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/// A recipe that bakes in milliseconds, and ends while its shards still fly.
[[nodiscard]] std::string quick_recipe(const std::string& mesh, int shards = 4);

}  // namespace shatter::testing
