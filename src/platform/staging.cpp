#include "platform/staging.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/fail.h"
#include "base/hash.h"
#include "platform/files.h"

namespace shatter {
namespace {

constexpr std::string_view staging_prefix = ".shatter-staging-";

/// The descriptor that holds a staging folder's lock, or -1 with errno set. The lock is on a file,
/// not on the folder, so that it also works over NFS.
int try_lock(const std::string& staging) {
  const std::string path = path_in(staging, "lock");
  const int lock = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock < 0) return -1;

  // Any other failure means a file system with no locks, where the best that we can do is go on.
  const bool taken = ::flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;

  // The last holder may have removed the file since we opened it.
  struct stat held {};
  struct stat named {};
  if (!taken && ::fstat(lock, &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
      held.st_ino == named.st_ino) {
    return lock;
  }
  ::close(lock);
  errno = EWOULDBLOCK;
  return -1;
}

void empty_staging(const std::string& staging) {
  for (const std::string& name : names_in(staging)) {
    if (name != "lock") ::unlink(path_in(staging, name).c_str());
  }
}

void remove_staging(const std::string& staging, int lock) {
  empty_staging(staging);
  ::unlink(path_in(staging, "lock").c_str());
  ::close(lock);
  ::rmdir(staging.c_str());  // Fails if the next holder has moved in already.
}

}  // namespace

Staging::Staging(const std::string& folder, const std::string& purpose, const Cancelled& cancelled)
    : path_(path_in(folder, std::string(staging_prefix) + hash_of(purpose))) {
  constexpr int max_vanishings = 100;
  for (int vanishings = 0;;) {
    stop_if(cancelled);
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    int cause = error.value();
    if (!error) {
      if (::mkdir(path_.c_str(), 0777) == 0 || errno == EEXIST) lock_ = try_lock(path_);
      if (lock_ >= 0) break;
      cause = errno;
    }
    if (cause == EWOULDBLOCK) {
      ::usleep(2000);
    } else if (cause != ENOENT || ++vanishings == max_vanishings) {
      ::rmdir(path_.c_str());
      fail_to_write(folder, cause);
    }
  }
  empty_staging(path_);
}

Staging::~Staging() { remove_staging(path_, lock_); }

void remove_abandoned_staging(const std::string& folder) {
  for (const std::string& name : names_in(folder)) {
    if (!name.starts_with(staging_prefix)) continue;
    const std::string entry = path_in(folder, name);
    std::error_code error;
    if (std::filesystem::is_symlink(entry, error)) continue;
    const int lock = try_lock(entry);
    if (lock >= 0) remove_staging(entry, lock);
  }
}

void fail_to_write(const std::string& path, int error_number) {
  const bool full = error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG;
  fail(ErrorKind::output, "cannot write {}: {}. Earlier output is unchanged; {}", path,
       std::generic_category().message(error_number),
       full ? "free some space or choose another folder" : "choose another folder or name");
}

void stop_if(const Cancelled& cancelled) {
  if (cancelled && cancelled()) fail(ErrorKind::output, "interrupted; nothing was written");
}

}  // namespace shatter
