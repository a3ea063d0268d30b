#include "base/paths.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace shatter {
namespace {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// After any of these, a name begins.
constexpr std::string_view separators = is_windows ? "/\\" : "/";

/// The length of the "C:" that `path` begins with, if any.
std::size_t drive_size(std::string_view path) { return is_windows && path.find(':') == 1 ? 2 : 0; }

std::size_t start_of_name(std::string_view path) {
  return std::max(path.find_last_of(separators) + 1, drive_size(path));
}

}  // namespace

std::string last_name(std::string_view path) {
  return std::string(path.substr(start_of_name(path)));
}

std::string folder_of(std::string_view path) {
  const std::size_t root =
      std::min(path.find_first_not_of(separators, drive_size(path)), path.size());
  const auto drop_separators = [&] {
    path = path.substr(0, std::max(path.find_last_not_of(separators) + 1, root));
  };
  drop_separators();
  path = path.substr(0, std::max(start_of_name(path), root));
  drop_separators();
  return std::string(path);
}

std::string base_name(std::string_view path) {
  return std::string(path.substr(std::max(path.find_last_of("/\\") + 1, drive_size(path))));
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

std::string caseless(std::string_view name) {
  std::string folded;
  while (!name.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &code);
    if (size <= 1) {  // ASCII, or a byte of another encoding.
      folded += lower_case(name.substr(0, 1));
      name.remove_prefix(1);
      continue;
    }
    // By way of the capital, which both of Greek's small sigmas share. Windows keeps Turkish's
    // other i apart from ASCII's.
    const utf8proc_int32_t lower = utf8proc_tolower(utf8proc_toupper(code));
    std::array<utf8proc_uint8_t, 4> bytes{};
    folded.append(bytes.begin(),
                  bytes.begin() + utf8proc_encode_char(lower < 0x80 ? code : lower, bytes.data()));
    name.remove_prefix(size);
  }
  return folded;
}

bool is_rooted(std::string_view path) {
  return path.starts_with('/') || (is_windows && path.starts_with('\\')) || drive_size(path) > 0;
}

std::string path_beside(std::string_view referrer, std::string_view reference) {
  std::string plain = with_slashes(reference);
  if (is_rooted(plain)) return with_plain_separators(plain);
  while (plain.starts_with("./")) plain.erase(0, plain.find_first_not_of('/', 1));
  return std::string(referrer.substr(0, start_of_name(referrer))) + plain;
}

std::string path_in(const std::string& folder, const std::string& name) {
  return folder.size() == drive_size(folder) || folder.ends_with('/') ? folder + name
                                                                      : folder + '/' + name;
}

std::string with_slashes(std::string_view path) {
  std::string plain(path);
  std::replace(plain.begin(), plain.end(), '\\', '/');
  return plain;
}

std::string with_plain_separators(std::string_view path) {
  if (!is_windows) return std::string(path);

  // The prefix of long paths is added again wherever a file is opened.
  const std::string plain = with_slashes(path);
  if (plain.starts_with("//?/UNC/")) return '/' + plain.substr(7);
  return plain.starts_with("//?/") && plain.find(':') == 5 ? plain.substr(4) : plain;
}

}  // namespace shatter
