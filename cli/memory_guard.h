#pragma once

namespace shatter::cli {

/// After this, an allocation that fails is remembered even if a library swallows the exception, and
/// one that nothing can catch, as in a thread of TBB's, still ends the run with a report and
/// exit 1.
void guard_memory(bool json);

/// Whether an allocation has failed since this was last asked.
[[nodiscard]] bool take_memory_failure();

/// Why the exception that is being handled means that memory or threads ran out, or null.
[[nodiscard]] const char* shortage_behind_exception();

}  // namespace shatter::cli
