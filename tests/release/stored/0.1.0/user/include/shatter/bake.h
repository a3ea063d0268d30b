#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shatter/error.h"

namespace shatter {

/// What the command line would say.
struct BakeRequest {
  std::string input;        ///< A mesh, or a .toml recipe.
  std::string out = "out";  ///< The output folder, created if missing.

  /// Each as for `--set`, such as "simulation.fps=30".
  std::vector<std::string> settings = {};

  int threads = 0;  ///< 0 is all cores.

  /// Hears the stage and how far it has come, from 0 to 1, possibly on another thread. An exception
  /// that it throws stops the run.
  std::function<void(std::string_view stage, double fraction)> progress = {};
};

struct BakeResult {
  std::string manifest;            ///< Its path.
  std::vector<std::string> files;  ///< The path of each file written, the manifest included.
  std::size_t shard_count = 0;
  std::vector<std::string> warnings;
  std::string report;  ///< The JSON that `--json` prints.
};

/// Does what `shatter bake` does. If it throws an Error, earlier output is as it was. Bullet has
/// global state, so run one bake at a time in a process.
BakeResult bake(const BakeRequest& request);

/// Does what `shatter fracture` does, on the same terms.
BakeResult fracture(const BakeRequest& request);

}  // namespace shatter
