#include "platform/places.h"

#include <filesystem>

#include "platform/files.h"

namespace shatter {

std::string path_from(const std::string& folder, const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path way = std::filesystem::proximate(
      std::filesystem::absolute(path), std::filesystem::absolute(folder), ignored);
  return way.empty() ? path : way.generic_string();
}

std::string nearest_existing(const std::string& path) {
  std::filesystem::path place = path;
  while (place.has_relative_path() && kind_of_file(place.string()) == FileKind::missing) {
    place = place.parent_path();
  }
  return place.empty() ? "." : place.string();
}

}  // namespace shatter
