#include <algorithm>
#include <memory>

#include "base/json.h"
#include "base/numbers.h"
#include "batch_reports.h"
#include "command.h"
#include "console.h"
#include "jobs/batch/batch_guards.h"
#include "jobs/saved/preview_saved.h"
#include "outputs/table.h"
#include "platform/processes.h"
#include "platform/signals.h"
#include "platform/staging.h"
#include "recipe/keys.h"

namespace shatter::cli {
namespace {

constexpr const char* index_name = "index.html";

struct BatchOptions {
  std::optional<int> jobs;
  std::string slice;
  bool force = false;
  bool index = false;
  std::string report, junit;
};

void batch_flags(Keys& keys, BatchOptions& options) {
  keys.add("jobs", options.jobs, "Bakes to run at once.")
      .range(1, 512)
      .by_default("one for each core")
      .flag("--jobs", "N");
  keys.add("slice", options.slice, "Takes only the Kth of N equal shares, counting from 1.")
      .flag("--slice", "K/N");
  keys.add("force", options.force, "Bakes even what is up to date.").flag("--force");
  keys.add("index", options.index,
           "Writes index.html, with a picture of each bake that leads to its page.")
      .flag("--index");
  keys.path("report", options.report, "Writes the JSON report to a file.").flag("--report", "FILE");
  keys.path("junit", options.junit, "Writes a JUnit XML report.").flag("--junit", "FILE");
}

struct Slice {
  std::size_t number = 1, count = 1;
};

Slice slice_of(const BatchOptions& options) {
  if (options.slice.empty()) return {};
  std::string_view rest = options.slice;
  const std::int64_t number = parse_integer(take_until(rest, '/')).value_or(0);
  const std::int64_t count = parse_integer(rest).value_or(0);
  if (number < 1 || number > count) {
    fail(ErrorKind::request, "--slice takes K/N with K from 1 to N, such as 2/8, not {}",
         excerpt(options.slice));
  }
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

std::vector<BatchItem> chosen_items(Invocation& call, const BatchOptions& options) {
  const Slice slice = slice_of(options);
  std::vector<BatchItem> all = plan_batch(batch_inputs(call.operands, call.inputs), call.overrides);

  // A bad flag would fail every bake alike.
  const auto same_fault = [&](const BatchItem& item) { return item.error == all.front().error; };
  if (all.front().error.starts_with("--") && std::ranges::all_of(all, same_fault)) {
    throw Error(ErrorKind::request, all.front().error);
  }

  // The guards see every slice, since the others run beside this one.
  std::vector<std::string> own_files;
  if (options.index) {
    own_files.emplace_back(index_name);
    std::ranges::for_each(all, ask_for_picture);
  }
  refuse_shared_names(all);
  refuse_replaced_inputs(all, call.inputs, call.out, own_files);

  std::vector<BatchItem> items;
  for (std::size_t i = slice.number - 1; i < all.size(); i += slice.count)
    items.push_back(std::move(all[i]));
  return items;
}

std::vector<std::string> bake_arguments(const BatchItem& item, const std::string& folder,
                                        int threads) {
  std::vector<std::string> arguments{"bake", "--json", "--quiet", "--out=" + folder,
                                     fmt::format("--threads={}", threads)};
  for (const Override& given : item.overrides)
    arguments.insert(arguments.end(), {"--set", given.key + '=' + given.text});
  arguments.push_back(item.path.starts_with('-') ? "./" + item.path : item.path);
  return arguments;
}

void record_result(BatchItem& item, const ChildResult& result) {
  item.seconds = result.seconds;
  item.exit_code = result.exit_code;
  item.status = BatchItem::Status::failed;
  if (!result.refusal.empty()) {
    item.error = "the system would not start the bake: " + result.refusal;
    item.exit_code = static_cast<int>(ErrorKind::output);
    return;
  }
  if (!result.signal.empty()) {
    item.error = fmt::format("the bake was ended by signal {}{}", result.signal,
                             result.killed ? "; if memory ran out, try fewer --jobs" : "");
    return;
  }
  try {
    Value report = parse_json(result.out, "the report");
    if (result.exit_code != 0) {
      item.error = report.at("error").text();
    } else {
      item.figures = std::move(report);
      item.status = BatchItem::Status::baked;
    }
  } catch (const Error&) {
    item.error = fmt::format("the bake exited with {} and no report", result.exit_code);
    item.exit_code = static_cast<int>(ErrorKind::output);
  }
}

void print_trouble(const BatchItem& item) {
  if (item.status == BatchItem::Status::failed) {
    const bool names_it = item.error.starts_with(item.path);
    print_note(fmt::format("error: {}{}", names_it ? "" : item.path + ": ", item.error));
  } else if (item.status == BatchItem::Status::baked) {
    for (const Value& warning : item.figures.at("warnings").items()) {
      print_note(fmt::format("warning: {}: {}", item.path, warning.text()));
    }
  }
}

void bake_pending(const Invocation& call, const BatchOptions& options,
                  std::vector<BatchItem>& items) {
  std::vector<BatchItem*> pending;
  for (BatchItem& item : items) {
    if (item.status == BatchItem::Status::pending) pending.push_back(&item);
  }
  if (pending.empty()) return;
  check_output_folder(call.out);

  const int cores = call.threads > 0 ? call.threads : usable_cores();
  const int jobs =
      static_cast<int>(std::min<std::size_t>(options.jobs.value_or(cores), pending.size()));
  std::vector<std::vector<std::string>> arguments;
  arguments.reserve(pending.size());
  for (const BatchItem* item : pending)
    arguments.push_back(bake_arguments(*item, call.out, std::max(1, cores / jobs)));

  double done = 0;
  call.progress("bake", 0);
  run_copies(arguments, jobs, [&](std::size_t i, const ChildResult& result) {
    record_result(*pending[i], result);
    print_trouble(*pending[i]);
    call.progress("bake", ++done / static_cast<double>(pending.size()));
  });
}

/// A bake that came with a picture but no page is up to date, so its page is made from its files.
void write_missing_pages(const std::string& folder, const std::vector<BatchItem>& items,
                         const std::vector<InputRecord>& inputs) {
  const std::vector<std::string> page{"html"};
  for (const BatchItem& item : items) {
    if (item.status == BatchItem::Status::failed) continue;
    if (item.figures.at("files").find("html") != nullptr) continue;
    InputFiles saved;
    Warnings warnings;
    const std::string manifest = path_in(folder, manifest_name(Producer::bake, item.name));
    write_files(folder, preview_saved(saved, manifest, page, {}, warnings), inputs);
    for (const std::string& warning : warnings)
      print_note("warning: " + item.name + ": " + warning);
  }
}

void write_reports(const Invocation& call, const BatchOptions& options,
                   const std::vector<BatchItem>& items, const std::vector<InputRecord>& inputs) {
  check_report_spares_bakes(options.report, items, call.out);
  check_report_spares_bakes(options.junit, items, call.out);
  if (options.index) {
    write_missing_pages(call.out, items, inputs);
    write_files(call.out, {{"index", index_name, batch_index(items)}}, inputs);
  }
  if (!options.report.empty()) write_file(options.report, to_json(batch_report(items)), inputs);
  if (!options.junit.empty()) write_file(options.junit, batch_junit(items), inputs);
}

Outcome run_batch(Invocation& call, const BatchOptions& options) {
  if (call.operands.empty())
    fail(ErrorKind::request, "batch needs recipes, a folder of them, or a file that lists them");
  if (options.index && !options.slice.empty()) {
    fail(ErrorKind::request,
         "one slice cannot write the --index; give the slices --emit sheet, and once they "
         "have finished run the whole batch with --emit sheet --index");
  }
  if (!options.report.empty() && !options.junit.empty() &&
      identity_of(options.report) == identity_of(options.junit)) {
    fail(ErrorKind::request, "--report and --junit both name {}; give each a file", options.junit);
  }
  std::vector<BatchItem> items = chosen_items(call, options);
  const std::vector<InputRecord> inputs = inputs_of(items, call.inputs);
  check_inputs_are_safe("", {options.report, options.junit}, inputs);
  for (const BatchItem& item : items) print_trouble(item);
  if (!options.force) skip_current(items, call.out);

  defer_signals(true);
  bake_pending(call, options, items);
  remove_abandoned_staging(call.out);
  if (noted_signal() != 0)
    fail(ErrorKind::output, "interrupted; run the same command to go on from here");
  write_reports(call, options, items, inputs);

  Outcome outcome{.report = batch_report(items), .text = call.quiet ? "" : batch_table(items)};
  if (call.json) outcome.summary = batch_counts(items);
  const auto failure = std::ranges::find(items, BatchItem::Status::failed, &BatchItem::status);
  if (failure != items.end()) outcome.exit_code = failure->exit_code;
  return outcome;
}

}  // namespace

Command batch_command() {
  const auto options = std::make_shared<BatchOptions>();
  return {
      .name = "batch",
      .purpose = "Bakes many recipes in parallel, skipping those that are up to date.",
      .examples = {"shatter batch recipes/ -o baked --index",
                   "shatter batch list.txt -o baked --slice 2/8 --junit slice2.xml"},
      .operand = "RECIPE",
      .operand_help =
          "A recipe or mesh, a folder to search for recipes, or a text file with one path a line.",
      .operands = Command::Operands::any,
      .recipe_keys = {"seed", "simulation", "output"},
      .own_flags = [options](Keys& keys) { batch_flags(keys, *options); },
      .run = [options](Invocation& call) { return run_batch(call, *options); }};
}

}  // namespace shatter::cli
