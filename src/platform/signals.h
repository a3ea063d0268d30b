#pragma once

#include <functional>

namespace shatter {

/// From now on Ctrl-C, SIGTERM and SIGHUP end the program with a message, and for `json` a report.
void handle_signals(bool json);

/// While signals are deferred they are only noted, so that what has begun can be cleaned up.
void defer_signals(bool deferred);

/// Defers signals from here on, since a run whose files are in place has succeeded. Returns the
/// test that tells the writer to give up.
[[nodiscard]] std::function<bool()> begin_writing();

/// The signal that was noted, or 0.
[[nodiscard]] int noted_signal();

/// Ends the program by the noted signal, if there is one, so that a calling shell stops as well.
void end_by_noted_signal();

}  // namespace shatter
