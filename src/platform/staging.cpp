#include "platform/staging.h"

#include <cerrno>
#include <chrono>
#include <thread>

#include "base/fail.h"
#include "base/hash.h"
#include "platform/file_calls.h"

namespace shatter {
namespace {

constexpr std::string_view staging_prefix = ".shatter-staging-";

/// The lock is on a file, not on the folder, so that it also works over NFS.
constexpr const char* lock_name = "lock";

void empty_staging(const std::string& staging) {
  for (const std::string& name : names_in(staging)) {
    if (name != lock_name) remove_file(path_in(staging, name));
  }
}

void remove_staging(const std::string& staging, FileLock lock) {
  empty_staging(staging);
  remove_lock(path_in(staging, lock_name), lock);
  remove_empty_folder(staging);  // Fails if the next holder has moved in already.
}

bool means_full(int error_number) {
#ifdef EDQUOT
  if (error_number == EDQUOT) return true;
#endif
  return error_number == ENOSPC || error_number == EFBIG;
}

}  // namespace

Staging::Staging(const std::string& folder, const std::string& purpose, const Cancelled& cancelled)
    : path_(path_in(folder, std::string(staging_prefix) + hash_of(purpose))) {
  constexpr int max_vanishings = 100;
  for (int vanishings = 0;;) {
    stop_if(cancelled);
    int cause = make_folders(path_);
    if (cause == 0) cause = try_lock(path(lock_name), lock_);
    if (cause == 0) break;

    // The last holder may remove the folder just as it is found to be there.
    const bool vanished = cause == ENOENT || cause == EEXIST;
    if (cause == EWOULDBLOCK) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    } else if (!vanished || ++vanishings == max_vanishings) {
      remove_empty_folder(path_);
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
    FileLock lock = 0;
    if (!is_link(entry) && try_lock(path_in(entry, lock_name), lock) == 0) {
      remove_staging(entry, lock);
    }
  }
}

void fail_to_write(const std::string& path, int error_number) {
  const bool is_held = has_windows_names && error_number == EBUSY;
  fail(ErrorKind::output, "cannot write {}: {}. Earlier output is unchanged; {}", path,
       cause_text(error_number),
       means_full(error_number) ? "free some space or choose another folder"
       : is_held                ? "close it there and try again"
                                : "choose another folder or name");
}

void stop_if(const Cancelled& cancelled) {
  if (cancelled && cancelled()) fail(ErrorKind::output, "interrupted; nothing was written");
}

}  // namespace shatter
