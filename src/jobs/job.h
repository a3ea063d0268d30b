#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "platform/write_files.h"
#include "read/input_files.h"
#include "recipe/recipe.h"

namespace shatter {

class Emission;
struct KeptStages;

/// One run of the stages, from a checked recipe to the files in a folder.
struct Job {
  Recipe recipe;
  std::string folder;
  InputFiles& inputs;
  Warnings& warnings;
  std::function<void(std::string_view stage, double fraction)> progress;  ///< May be empty.

  /// For a caller that bakes again and again, and writes nothing. Either may be empty.
  KeptStages* kept = nullptr;
  std::function<void(Emission&)> show;  ///< Is given each finished bake.

  void announce(std::string_view stage, double fraction = 0) const {
    if (progress) progress(stage, fraction);
  }
};

/// Wall-clock time by stage.
struct StageSeconds {
  double read = 0, repair = 0, fracture = 0, simulate = 0, encode = 0, write = 0;
};

/// A job's result, not yet written.
struct Product {
  OutputFiles files;  ///< The manifest is last.
  Value figures;      ///< The manifest without its long lists.
  StageSeconds seconds;
  std::vector<std::string> repairs;  ///< Such as "filled 3 holes".
};

/// Fractures, simulates and encodes.
[[nodiscard]] Product make_bake(const Job& job);

/// Encodes the rigid animation of the recipe's input.
[[nodiscard]] Product make_conversion(const Job& job);

/// Whether a recipe key, such as "model.scale", has a bearing on that.
[[nodiscard]] bool is_conversion_key(std::string_view key);

/// Fractures only.
[[nodiscard]] Product make_fracture(const Job& job);

/// Fractures, and estimates the figures of the bake without simulating. It has no files.
[[nodiscard]] Product estimate_bake(const Job& job);

/// Writes all of the product's files to the job's folder, or none, and counts the time.
void publish(const Job& job, Product& product, const Cancelled& cancelled = {});

/// The same, but `replacement` can take them back.
void publish(const Job& job, Product& product, Replacement& replacement,
             const Cancelled& cancelled);

/// The figures with `seconds`, as `--json` prints them.
[[nodiscard]] Value report_on(const Product& product);

}  // namespace shatter
