#pragma once

#include <string_view>

#include "outputs/emission.h"
#include "outputs/table.h"

namespace shatter {

/// The files of some rows of the table, as they are made.
class OutputSet {
 public:
  /// `given` are files that exist already, for the rows to read.
  explicit OutputSet(OutputKinds kinds, OutputFiles given = {})
      : pending_(std::move(kinds)), files_(std::move(given)) {}

  /// Makes one row ahead of the others, for a job that has its values sooner.
  void make(std::string_view key, const OutputSource& source, Warnings& warnings);

  /// Makes all rows that are left, but the manifest.
  void make_rest(const OutputSource& source, Warnings& warnings);

  [[nodiscard]] const OutputFiles& files() const { return files_; }
  [[nodiscard]] OutputFiles take_files() { return std::move(files_); }

 private:
  void run(const OutputKind& kind, Emission& emission);

  OutputKinds pending_;
  OutputFiles files_;
};

}  // namespace shatter
