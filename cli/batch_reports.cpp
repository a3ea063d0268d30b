#include "batch_reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/markup.h"
#include "console.h"

namespace shatter::cli {
namespace {

using Status = BatchItem::Status;

constexpr std::string_view index_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Bakes</title>
<style>
body { margin: min(24px, 3vw); background: #1d2025; color: #e6e6e6; font: 15px/1.4 system-ui, sans-serif; }
main { display: grid; gap: 20px; grid-template-columns: repeat(auto-fill, minmax(min(360px, 100%), 1fr)); }
article { padding: 12px; border-radius: 6px; background: #2a2e35; overflow-wrap: anywhere; }
h2 { margin: 0 0 8px; font-size: 17px; }
p { margin: 6px 0 0; }
img { display: block; width: 100%; }
a { margin-right: 12px; color: #8fc1ff; }
a.picture { display: block; margin: 0; }
a:focus-visible { outline: 2px solid #f0a35e; outline-offset: 2px; }
.warning { color: #f0c674; }
.error { color: #ff8f8f; }
</style>
<h1>Bakes</h1>
<main>
)";

std::ptrdiff_t count_with(const std::vector<BatchItem>& items, Status status) {
  return std::ranges::count(items, status, &BatchItem::status);
}

std::string index_card(const BatchItem& item) {
  std::string card = fmt::format("<article>\n<h2>{}</h2>\n", markup_text(item.name));
  if (item.status == Status::failed) {
    return card + fmt::format("<p class=\"error\">{}</p>\n</article>\n", markup_text(item.error));
  }
  const Value& figures = item.figures;
  const Value& files = figures.at("files");
  const Value* picture = files.find("gif") != nullptr ? files.find("gif") : files.find("sheet");
  const std::string page = url_of(item.name + ".html");
  if (picture != nullptr) {
    card += fmt::format(
        "<a class=\"picture\" href=\"{}\"><img src=\"{}\" alt=\"{} breaking\" "
        "loading=\"lazy\"></a>\n",
        page, url_of(picture->text()), markup_text(item.name));
  }
  card += fmt::format("<p>{}, {}, {}; {} texture, error {}</p>\n",
                      count_text(figures.at("shard_count").integer(), "shard"),
                      count_text(figures.at("triangle_count").integer(), "triangle"),
                      count_text(figures.at("frame_count").integer(), "frame"),
                      bytes_text(figures.at("png_bytes").number()),
                      length_text(figures.at("max_error").number()));
  for (const Value& warning : figures.at("warnings").items()) {
    card += fmt::format("<p class=\"warning\">{}</p>\n", markup_text(warning.text()));
  }
  card += fmt::format("<p><a href=\"{}\">Play</a>", page);
  return card +
         fmt::format("<a href=\"{}\">Manifest</a></p>\n</article>\n", url_of(item.name + ".json"));
}

}  // namespace

std::string batch_counts(const std::vector<BatchItem>& items) {
  return fmt::format("{} baked, {} skipped, {} failed", count_with(items, Status::baked),
                     count_with(items, Status::skipped), count_with(items, Status::failed));
}

std::string batch_table(const std::vector<BatchItem>& items) {
  std::size_t width = 4;
  for (const BatchItem& item : items) width = std::max(width, item.name.size());
  std::string table = fmt::format(
      "{:<{}}  status    shards  triangles    texture      error  seconds\n", "name", width);
  for (const BatchItem& item : items) {
    table += fmt::format("{:<{}}  {:<7}", item.name, width, name_of(item.status));
    if (item.status == Status::failed) {
      table += fmt::format("  exit {}\n", item.exit_code);
      continue;
    }
    const Value& figures = item.figures;
    table += fmt::format("  {:>7}  {:>9}  {:>9}  {:>9}", figures.at("shard_count").integer(),
                         figures.at("triangle_count").integer(),
                         bytes_text(figures.at("png_bytes").number()),
                         length_text(figures.at("max_error").number()));
    table += item.status == Status::baked ? fmt::format("  {:>7.2f}\n", item.seconds) : "\n";
  }
  return table + batch_counts(items) + '\n';
}

Value batch_report(const std::vector<BatchItem>& items) {
  Value report = Value::table({{"baked", count_with(items, Status::baked)},
                               {"skipped", count_with(items, Status::skipped)},
                               {"failed", count_with(items, Status::failed)},
                               {"bakes", Value::list()}});
  for (const BatchItem& item : items) {
    Value entry = Value::table({{"name", item.name},
                                {"recipe", item.path},
                                {"status", name_of(item.status)},
                                {"exit_code", item.exit_code},
                                {"seconds", std::round(item.seconds * 1e3) / 1e3}});
    if (item.status == Status::failed) {
      entry["error"] = item.error;
    } else {
      entry["report"] = item.figures;
    }
    report["bakes"].push_back(std::move(entry));
  }
  if (const auto failed = count_with(items, Status::failed); failed > 0) {
    report["error"] = fmt::format("{} of {} failed", failed, count_text(std::ssize(items), "bake"));
  }
  return report;
}

std::string batch_junit(const std::vector<BatchItem>& items) {
  std::string cases;
  double seconds = 0;
  for (const BatchItem& item : items) {
    seconds += item.seconds;
    std::string detail;
    if (item.status == Status::skipped) detail = "<skipped message=\"up to date\"/>";
    if (item.status == Status::failed) {
      detail = fmt::format("<failure type=\"exit {0}\" message=\"{1}\">{1}</failure>",
                           item.exit_code, markup_text(item.error));
    }
    cases += fmt::format(
        "    <testcase classname=\"shatter\" name=\"{}\" file=\"{}\" "
        "time=\"{:.3f}\">{}</testcase>\n",
        markup_text(item.name), markup_text(item.path), item.seconds, detail);
  }
  const std::string totals = fmt::format(
      R"(name="shatter batch" tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}")",
      items.size(), count_with(items, Status::failed), count_with(items, Status::skipped), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      totals, cases);
}

std::string batch_index(const std::vector<BatchItem>& items) {
  std::string page(index_head);
  for (const BatchItem& item : items) page += index_card(item);
  return page + "</main>\n</html>\n";
}

}  // namespace shatter::cli
