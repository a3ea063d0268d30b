#include "shatter/bake.h"
#include "base/fail.h"
#include "base/json.h"
#include "base/parallel.h"
#include "jobs/job.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

BakeResult run_for_library(const BakeRequest& request, Product (*make)(const Job&)) {
  if (request.input.empty() || request.out.empty() || request.threads < 0) {
    fail(ErrorKind::request, "a request needs an input, an output folder and 0 or more threads");
  }
  Overrides overrides;
  for (const std::string& setting : request.settings) overrides.push_back(parse_setting(setting));

  BakeResult result;
  InputFiles inputs;
  const Job job{load_recipe(inputs, request.input, overrides), request.out, inputs, result.warnings,
                request.progress};
  Product product;
  with_threads(request.threads, [&] { product = make(job); });
  publish(job, product);

  for (const OutputFile& file : product.files)
    result.files.push_back(path_in(request.out, file.name));
  result.manifest = result.files.back();
  result.shard_count = static_cast<std::size_t>(product.figures.at("shard_count").integer());
  result.report = to_json(report_on(product));
  return result;
}

}  // namespace

BakeResult bake(const BakeRequest& request) { return run_for_library(request, make_bake); }

BakeResult fracture(const BakeRequest& request) { return run_for_library(request, make_fracture); }

}  // namespace shatter
