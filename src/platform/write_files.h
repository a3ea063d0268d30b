#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/input_record.h"
#include "base/output_file.h"
#include "base/paths.h"

namespace shatter {

/// Polled while files are written; true abandons them. It may be empty.
using Cancelled = std::function<bool()>;

/// Throws an output error if it is already plain that nothing can be written to `folder`.
void check_output_folder(const std::string& folder);

/// Throws an output error if something other than a file is at `path`.
void check_replaceable(const std::string& path);

/// Throws a request error if one of `names` in `folder` is one of `inputs`, by any path, or is a
/// name that the system reserves.
void check_inputs_are_safe(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<InputRecord>& inputs);

/// Files that are in their places, but can still be taken back. Unless keep() has been called, its
/// end restores what was there before. Until then, other writers of the same files wait.
class Replacement {
 public:
  Replacement();
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  /// As write_files() and write_file().
  void add(const std::string& folder, const OutputFiles& files,
           const std::vector<InputRecord>& inputs, const Cancelled& cancelled = {});
  void add_file(const std::string& path, std::string bytes, const std::vector<InputRecord>& inputs);

  /// Makes a symbolic link, which may replace another link but no file. Only a new one is taken
  /// back.
  void add_link(const std::string& link, const std::string& target);

  void keep();

 private:
  struct Step;
  std::vector<std::unique_ptr<Step>> steps_;
};

/// Writes all of `files` to `folder`, or throws and leaves it as it was. They take their places in
/// order, so the manifest belongs last. Processes whose last file has the same name take turns.
void write_files(const std::string& folder, const OutputFiles& files,
                 const std::vector<InputRecord>& inputs = {}, const Cancelled& cancelled = {});

/// Writes one file whole, or not at all.
void write_file(const std::string& path, std::string bytes, const std::vector<InputRecord>& inputs);

/// Makes a file as new as the present moment, if it can.
void touch(const std::string& path);

/// The same text for every path to one file, even if it or its folders are still to be made.
[[nodiscard]] std::string identity_of(const std::string& path);

}  // namespace shatter
