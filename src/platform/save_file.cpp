#include "platform/save_file.h"

#include <filesystem>

#include "base/fail.h"
#include "platform/write_files.h"

namespace shatter {

void save_file(const std::string& path, std::string bytes) {
  using std::filesystem::perms;
  const std::string target = identity_of(path);
  std::error_code error;
  const std::filesystem::file_status before = std::filesystem::status(target, error);
  const bool existed = std::filesystem::exists(before);
  if (existed && (before.permissions() & perms::owner_write) == perms::none) {
    fail(ErrorKind::output, "{} is read-only; check it out, or make it writable, and save again",
         path);
  }
  write_file(target, std::move(bytes), {});
  if (existed) std::filesystem::permissions(target, before.permissions(), error);
}

}  // namespace shatter
