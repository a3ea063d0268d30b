#include "run_job.h"

#include <algorithm>
#include <memory>

#include "base/fail.h"
#include "base/paths.h"
#include "base/stage_timer.h"
#include "console.h"
#include "emit/depfile.h"
#include "platform/files.h"
#include "platform/places.h"
#include "platform/signals.h"
#include "recipe/keys.h"
#include "recipe/load_recipe.h"

namespace shatter::cli {
namespace {

std::string texture_line(const Value& figures) {
  const Value& size = figures.at("texture_size");
  std::string line = fmt::format("{} x {} {} texture", size.at(0).integer(), size.at(1).integer(),
                                 figures.at("encoding").text());
  if (const Value* bytes = figures.find("png_bytes"))
    line += ", " + bytes_text(bytes->number()) + " as PNG";
  line += ", " + bytes_text(figures.at("gpu_bytes").number()) + " on the GPU";
  if (const Value* error = figures.find("max_error"))
    line += "; largest error " + length_text(error->number());
  return line;
}

std::string summary_of(const Job& job, const Product& product, double seconds) {
  const Value& figures = product.figures;
  std::string text = fmt::format("{}: {}, {}", job.recipe.name,
                                 count_text(figures.at("shard_count").integer(), "shard"),
                                 count_text(figures.at("triangle_count").integer(), "triangle"));
  if (const Value* frames = figures.find("frame_count")) {
    text += fmt::format(", {} at {} fps", count_text(frames->integer(), "frame"),
                        figures.at("fps").integer());
  }
  for (std::size_t i = 0; i < product.repairs.size(); ++i) {
    text += (i == 0 ? "\n  repair " : ", ") + product.repairs[i];
  }
  if (product.files.empty()) {
    return text + fmt::format("\n  at most a {}\n  about {} of memory to bake; nothing was written",
                              texture_line(figures),
                              bytes_text(figures.at("memory_bytes").number()));
  }
  if (figures.find("texture_size") != nullptr) text += "\n  " + texture_line(figures);
  return text + fmt::format("\n  wrote {} and {} in {:.2f} s",
                            path_in(job.folder, product.files.back().name),
                            count_text(std::ssize(product.files) - 1, "other file"), seconds);
}

/// The files that were read. For one that was missing, it is the nearest folder on its path, which
/// changes when the file arrives; naming the file itself would bake again on every build.
std::vector<std::string> dependencies_of(const std::vector<InputRecord>& inputs) {
  std::vector<std::string> paths;
  for (const InputRecord& input : inputs) {
    const std::string path = nearest_existing(input.path);
    if (std::ranges::count(paths, path) == 0) paths.push_back(path);
  }
  return paths;
}

Depfile checked_depfile(const Job& job, const Product& product, const std::string& depfile) {
  check_inputs_are_safe("", {depfile}, job.inputs.records());
  for (const OutputFile& file : product.files) {
    if (identity_of(path_in(job.folder, file.name)) != identity_of(depfile)) continue;
    fail(ErrorKind::request, "--depfile would replace the output {}; choose another name", depfile);
  }
  return make_depfile(depfile, path_in(job.folder, product.files.back().name),
                      dependencies_of(job.inputs.records()), job.warnings);
}

/// What is already right is not written again. That would change its folder, which another bake may
/// depend on, and the two would then make each other stale for ever.
void write_depfile(const Job& job, const std::string& path, const Depfile& rule,
                   Replacement& replacement) {
  if (saved_bytes(path) != rule.text) replacement.add_file(path, rule.text, job.inputs.records());
  for (const auto& [link, target] : rule.links) {
    if (identity_of(link) != identity_of(target)) replacement.add_link(link, target);
  }
}

}  // namespace

Job job_for(Invocation& call) {
  const std::string input = call.operands.empty() ? "" : call.operands.front();
  return {load_recipe(call.inputs, input, call.overrides), call.out, call.inputs, call.warnings,
          call.progress};
}

void depfile_flag(Keys& keys, std::string& depfile) {
  keys.path("depfile", depfile,
            "Writes a rule for Make or Ninja that lists what the manifest depends on.")
      .flag("--depfile", "FILE");
}

Outcome run_job(const Job& job, Product (*make)(const Job&), const std::string& depfile) {
  if (!depfile.empty()) {
    check_output_folder(path_beside(depfile, "."));
    check_replaceable(depfile);
  }
  Product product;
  const auto replacement = std::make_shared<Replacement>();
  double seconds = 0;
  {
    const StageTimer timer(seconds);
    product = make(job);
    const Depfile rule = depfile.empty() ? Depfile{} : checked_depfile(job, product, depfile);
    publish(job, product, *replacement, begin_writing());
    if (!depfile.empty()) {
      write_depfile(job, depfile, rule, *replacement);
      product.figures["warnings"] = job.warnings;
    }
  }
  const std::string target = depfile.empty() ? "" : path_in(job.folder, product.files.back().name);
  return {.report = report_on(product),
          .summary = summary_of(job, product, seconds),
          .keep_files = [replacement, target] {
            replacement->keep();
            // Writing may have changed a folder that the target depends on.
            if (!target.empty()) touch(target);
          }};
}

}  // namespace shatter::cli
