#include "watch.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "base/hash.h"
#include "console.h"
#include "platform/files.h"
#include "platform/signals.h"
#include "run.h"

namespace shatter::cli {
namespace {

/// Polling, unlike inotify, sees editors that replace a file and changes on network folders.
constexpr std::chrono::milliseconds watch_interval{100};

std::vector<FileStamp> stamps_of(const std::vector<InputRecord>& inputs) {
  std::vector<FileStamp> stamps(inputs.size());
  std::ranges::transform(inputs, stamps.begin(), stamp_of, &InputRecord::path);
  return stamps;
}

bool has_other_content(const InputRecord& input) {
  const std::optional<std::string> bytes = saved_bytes(input.path);
  return (bytes ? hash_of(*bytes) : "") != input.hash;
}

/// Waits for a change, and then for an interval without one, since the file may be half saved.
const InputRecord& changed_input(const std::vector<InputRecord>& inputs) {
  std::vector<FileStamp> compared;
  for (std::vector<FileStamp> last = stamps_of(inputs);;) {
    std::this_thread::sleep_for(watch_interval);
    const std::vector<FileStamp> now = stamps_of(inputs);
    if (std::exchange(last, now) != now || std::exchange(compared, now) == now) continue;
    const auto changed = std::ranges::find_if(inputs, has_other_content);
    if (changed != inputs.end()) return *changed;
  }
}

}  // namespace

void watch(const Invocation& call, const std::function<Outcome(Invocation&)>& work) {
  while (true) {
    Invocation round = call;
    run_and_report(round, work);
    defer_signals(false);
    end_by_noted_signal();

    const std::vector<InputRecord>& inputs = round.inputs.records();
    if (!call.quiet) print_note("watching for changes; Ctrl-C stops");
    const std::string& path = changed_input(inputs).path;
    if (!call.quiet) print_note(path + " has changed");
  }
}

}  // namespace shatter::cli
