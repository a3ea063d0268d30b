#include "pipeline/playback_files.h"

#include "base/fail.h"
#include "emit/manifest.h"
#include "encode/shader_source.h"
#include "preview/clip.h"
#include "preview/previews.h"
#include "read/paths.h"
#include "read/text.h"

namespace shatter {
namespace {

bool differs_from_listed(const Value& manifest, const OutputFile& file) {
  const Value* hashes = manifest.find("hashes");
  const Value* hash = hashes != nullptr ? hashes->find(file.key) : nullptr;
  return hash != nullptr && *hash != Value(hash_of(file.bytes));
}

void warn_of_changes(const Value& manifest, const OutputFiles& files, Warnings& warnings) {
  for (const OutputFile& file : files) {
    if (differs_from_listed(manifest, file)) {
      warnings.push_back(excerpt(file.name) + " has changed since the manifest was written");
    }
  }
}

}  // namespace

OutputFiles playback_files(const std::string& name, const Animation& animation) {
  // A texel's left neighbour is its own past, except in classic rows, where two kinds alternate.
  const PngFilter filter =
      animation.encoding == Encoding::classic ? PngFilter::bytes : PngFilter::difference_from_left;
  OutputFiles files;
  files.push_back({"texture", name + ".png", to_png(animation.image, filter)});
  files.push_back({"vertex_shader", name + ".vert", vertex_shader(animation)});
  files.push_back({"fragment_shader", name + ".frag", fragment_shader()});
  return files;
}

OutputFiles preview_saved(InputFiles& inputs, const std::string& path,
                          std::span<const std::string> wanted, const PreviewOptions& options,
                          Warnings& warnings) {
  const Value manifest = parse_manifest(inputs.read_text(path), path);
  const std::vector<std::string> all = manifest.find("encoding") != nullptr
                                           ? std::vector<std::string>{"html", "gif", "sheet"}
                                           : std::vector<std::string>{"sheet"};
  try {
    OutputFiles files;
    for (const std::string& key : clip_file_keys()) {
      if (const Value* name = manifest.at("files").find(key)) {
        files.push_back({key, name->text(), inputs.read(path_beside(path, name->text()))});
      }
    }
    warn_of_changes(manifest, files, warnings);
    OutputFiles previews =
        preview_files(stem_of(path), manifest, files, wanted.empty() ? all : wanted, options);
    // The bake's own preview counts as an input, so that another view never replaces it.
    for (const OutputFile& preview : previews) {
      if (differs_from_listed(manifest, preview))
        (void)inputs.read_if_usable(path_beside(path, preview.name));
    }
    return previews;
  } catch (const Error& error) {
    fail(error.kind(), "cannot preview {}: {}", path, error.what());
  }
}

}  // namespace shatter
