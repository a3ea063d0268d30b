#include "platform/places.h"

#include <filesystem>

#include "base/fail.h"
#include "base/paths.h"
#include "platform/file_calls.h"
#include "platform/windows_names.h"

namespace shatter {

std::string path_from(const std::string& folder, const std::string& path) {
  const std::filesystem::path whole = resolved_path(path);
  const std::filesystem::path way = whole.lexically_proximate(resolved_path(folder));
  return way.empty() ? path : way.generic_string();
}

std::string nearest_existing(const std::string& path) {
  std::filesystem::path place = path;
  while (place.has_relative_path() && kind_of_file(place.string()) == FileKind::missing) {
    place = place.parent_path();
  }
  return place.empty() ? "." : place.string();
}

std::vector<std::string> paths_of_operand(const std::string& operand) {
  const std::string plain = with_plain_separators(operand);
  if (!has_windows_names || plain.find_first_of("*?") == plain.npos) return {plain};
  std::vector<std::string> paths = matching_paths(plain);
  if (paths.empty()) fail(ErrorKind::input, "{}: no file matches", plain);
  return paths;
}

}  // namespace shatter
