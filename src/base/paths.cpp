#include "base/paths.h"

#include <algorithm>

#include "base/text.h"

namespace shatter {

std::string base_name(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string stem_of(std::string_view path) {
  const std::string name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension_of(std::string_view path) {
  const std::string name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string::npos ? "" : lower_case(name.substr(dot + 1));
}

std::string path_beside(std::string_view referrer, std::string_view reference) {
  std::string plain = with_slashes(reference);
  if (plain.starts_with('/')) return plain;
  while (plain.starts_with("./")) plain.erase(0, plain.find_first_not_of('/', 1));
  return std::string(referrer.substr(0, referrer.rfind('/') + 1)) + plain;
}

std::string path_in(const std::string& folder, const std::string& name) {
  return folder.empty() || folder.ends_with('/') ? folder + name : folder + '/' + name;
}

std::string with_slashes(std::string_view path) {
  std::string plain(path);
  std::replace(plain.begin(), plain.end(), '\\', '/');
  return plain;
}

}  // namespace shatter
