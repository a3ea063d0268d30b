#include "jobs/analysis/sample.h"

#include <algorithm>
#include <utility>

#include "base/json.h"
#include "base/stage_timer.h"
#include "base/text.h"
#include "emit/manifest.h"
#include "geometry/srgb.h"
#include "jobs/analysis/sample_table.h"
#include "read/read_image.h"
#include "read/read_mesh.h"

namespace shatter {
namespace {

/// The image's numbers are taken as they are, like those of any mask: mid-grey weighs a half.
WeightMap weight_map_of(const Image& image, ColorChannel channel) {
  std::vector<std::uint8_t> weights(image.rgba.size() / 4);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto part = [&](std::size_t k) {
      return static_cast<float>(image.rgba[4 * i + k]) / 255;
    };
    weights[i] = to_byte(channel_of({part(0), part(1), part(2), part(3)}, channel));
  }
  return {image.width, image.height, std::move(weights)};
}

/// The triangles that the samples count, in their order.
std::string sampled_obj(const Mesh& mesh) {
  std::string obj;
  const auto out = std::back_inserter(obj);
  for (const auto& [x, y, z] : mesh.surface.positions) fmt::format_to(out, "v {} {} {}\n", x, y, z);
  for (const auto& [u, v] : mesh.uvs) fmt::format_to(out, "vt {} {}\n", u, v);
  std::size_t corner = 0;
  for (const Triangle& triangle : mesh.surface.triangles) {
    obj += 'f';
    for (const Index position : triangle) {
      fmt::format_to(out, " {}", position + 1);
      if (!mesh.uvs.empty()) fmt::format_to(out, "/{}", ++corner);
    }
    obj += '\n';
  }
  return obj;
}

OutputFiles sample_files(const PointTable& table, const std::vector<SampleFormat>& formats,
                         const std::string& stem) {
  OutputFiles files;
  const auto add = [&](SampleFormat format, const char* extension, const auto& write) {
    if (std::ranges::count(formats, format) == 0) return;
    files.push_back({extension, stem + "." + extension, write(table)});
  };
  add(SampleFormat::csv, "csv", [](const PointTable& points) {
    return point_csv(points, {"triangle", "b1", "b2", "x", "y", "z", "nx", "ny", "nz", "u", "v",
                              "r", "g", "b", "a"});
  });
  add(SampleFormat::ply, "ply", point_ply);
  add(SampleFormat::bin, "bin", point_buffer);
  add(SampleFormat::pcache, "pcache", point_pcache);
  return files;
}

/// The mesh and the options, with every file loaded.
struct SampleInput {
  MeshFile file;
  SampleOptions options;
};

SampleInput read_sample_input(InputFiles& inputs, const Recipe& recipe, Warnings& warnings,
                              double& seconds) {
  const StageTimer timer(seconds);
  SampleInput input{read_mesh(inputs, recipe.input, recipe.model, warnings), recipe.sample};
  FromFile<WeightMap>& map = input.options.weight_map;
  if (!map.path.empty()) {
    map.content = weight_map_of(read_image(inputs, map.path), input.options.weight_channel);
  }
  return input;
}

/// The table of points, and the area that they cover.
std::pair<PointTable, double> draw_points(const SampleInput& input, const Recipe& recipe,
                                          Warnings& warnings, double& seconds) {
  const StageTimer timer(seconds);
  try {
    const MeshSamples samples = sample_mesh(input.file.mesh, input.options, recipe.seed);
    return {sample_table(input.file.mesh, samples, warnings), samples.area};
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", recipe.input, error.what());
  }
}

}  // namespace

Sampled sample_model(InputFiles& inputs, const Recipe& recipe, Warnings& warnings) {
  if (recipe.input.empty()) fail(ErrorKind::request, "the recipe names no input to sample");
  double read_seconds = 0;
  double sample_seconds = 0;
  const SampleInput input = read_sample_input(inputs, recipe, warnings, read_seconds);
  const auto [table, area] = draw_points(input, recipe, warnings, sample_seconds);

  const std::string stem = recipe.name + ".samples";
  OutputFiles files = sample_files(table, input.options.formats, stem);
  if (input.file.triangulated || !recipe.model.objects.empty()) {
    files.push_back({"obj", stem + ".obj", sampled_obj(input.file.mesh)});
  }
  Value manifest = Value::table({{"format_version", manifest_format_version},
                                 {"inputs", input_list(inputs.records())},
                                 {"seed", recipe.seed},
                                 {"count", table.rows()},
                                 {"area", area},
                                 {"layout", point_buffer_layout(table)},
                                 {"warnings", warnings}});
  list_files(manifest, files);
  manifest["checksum"] = checksum_of(manifest);
  files.push_back({"manifest", stem + ".json", to_json(manifest)});

  Value report = figures_of(manifest);
  report["manifest"] = files.back().name;
  report["seconds"] = Value::table({{"read", read_seconds}, {"sample", sample_seconds}});
  return {std::move(files), std::move(report)};
}

}  // namespace shatter
