#include "platform/save_file.h"

#include "base/fail.h"
#include "platform/file_calls.h"
#include "platform/write_files.h"

namespace shatter {

void save_file(const std::string& path, std::string bytes) {
  const std::string target = identity_of(path);
  const FileStatus before = status_of(target);
  if (before.is_read_only) {
    fail(ErrorKind::output, "{} is read-only; check it out, or make it writable, and save again",
         path);
  }
  write_file(target, std::move(bytes), {});
  if (before.kind == FileKind::file) set_permissions(target, before.permissions);
}

}  // namespace shatter
