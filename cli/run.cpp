#include "run.h"

#include <new>

#include "base/fail.h"
#include "base/json.h"
#include "base/out_of_memory.h"
#include "base/parallel.h"
#include "console.h"
#include "memory_guard.h"
#include "platform/processes.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "platform/write_files.h"

namespace shatter::cli {
namespace {

Error current_error() {
  // Whatever a library made of a failed allocation, such as a damaged file, is not the cause.
  if (take_memory_failure()) return {ErrorKind::output, out_of_memory_text};
  if (const char* shortage = shortage_behind_exception()) return {ErrorKind::output, shortage};
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    return {ErrorKind::output, fmt::format("internal fault: {}", error.what())};
  } catch (...) {
    return {ErrorKind::output, "internal fault"};
  }
}

void print_warnings(Warnings& warnings) {
  for (const std::string& warning : std::exchange(warnings, {})) print_note("warning: " + warning);
}

void print_outcome(Invocation& call, Outcome& outcome) {
  Value& report = outcome.report;
  if (report.find("files") == nullptr) {
    for (const OutputFile& file : outcome.files) report["files"][file.key] = file.name;
  }
  if (report.find("warnings") == nullptr) report["warnings"] = call.warnings;
  print_warnings(call.warnings);
  print_result(call.json ? to_json(report) : outcome.text);
  if (!call.quiet) print_note(outcome.summary);
}

}  // namespace

int run_and_report(Invocation& call, const std::function<Outcome(Invocation&)>& work) {
  call.progress = [quiet = call.quiet](std::string_view stage, double fraction) {
    if (!quiet) show_progress(stage, fraction);
  };
  try {
    Outcome outcome;
    with_threads(threads_within_cap(call.threads), [&] { outcome = work(call); });
    // A library that went on without the memory may have left something out.
    if (take_memory_failure()) throw std::bad_alloc();
    // A report that cannot be printed fails the run, which must then leave earlier output alone.
    Replacement replacement;
    if (!outcome.files.empty())
      replacement.add(call.out, outcome.files, call.inputs.records(), begin_writing());
    print_outcome(call, outcome);
    replacement.keep();
    if (outcome.keep_files) outcome.keep_files();
    return outcome.exit_code;
  } catch (...) {
    print_warnings(call.warnings);
    return report_failure(call.json);
  }
}

int report_failure(bool json) {
  const Error error = current_error();
  print_note(fmt::format("error: {}", error.what()));
  if (json) put_on_stdout(to_json(Value::table({{"error", error.what()}})));
  end_by_noted_signal();
  return static_cast<int>(error.kind());
}

}  // namespace shatter::cli
