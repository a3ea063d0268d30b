#include "platform/places.h"

#include <algorithm>

#include "base/fail.h"
#include "base/paths.h"
#include "platform/file_calls.h"
#include "platform/windows_names.h"

namespace shatter {

std::string path_from(const std::string& folder, const std::string& path) {
  std::string whole = resolved_path(path);
  std::string shared = resolved_path(folder), way;
  if (whole.empty() || shared.empty()) return path;
  for (; !path_in(whole, "").starts_with(path_in(shared, "")); shared = folder_of(shared)) {
    // No way leads to another drive, or to another share of a network.
    if (shared == folder_of(shared)) return whole;
    way += "../";
  }
  if (whole.starts_with("//") && std::ranges::count(shared, '/') < 3) return whole;
  way += whole.substr(std::min(path_in(shared, "").size(), whole.size()));
  if (way.ends_with('/')) way.pop_back();
  return way.empty() ? "." : way;
}

std::vector<std::string> missing_folders(std::string folder) {
  std::vector<std::string> missing;
  for (; folder != folder_of(folder) && kind_of_file(folder) == FileKind::missing;
       folder = folder_of(folder)) {
    missing.push_back(folder);
  }
  return missing;
}

std::string nearest_existing(const std::string& path) {
  const std::vector<std::string> missing = missing_folders(path);
  const std::string place = missing.empty() ? path : folder_of(missing.back());
  return place.empty() ? "." : place;
}

std::vector<std::string> paths_of_operand(const std::string& operand) {
  const std::string plain = with_plain_separators(operand);
  if (!has_windows_names || plain.find_first_of("*?") == plain.npos) return {plain};
  std::vector<std::string> paths = matching_paths(plain);
  if (paths.empty()) fail(ErrorKind::input, "{}: no file matches", plain);
  return paths;
}

}  // namespace shatter
