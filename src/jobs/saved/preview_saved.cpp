#include "jobs/saved/preview_saved.h"

#include "base/fail.h"
#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "emit/manifest.h"
#include "jobs/saved/saved_maps.h"
#include "outputs/output_set.h"
#include "preview/clip.h"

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

OutputFiles preview_saved(InputFiles& inputs, const std::string& path,
                          std::span<const std::string> wanted, const PreviewOptions& options,
                          Warnings& warnings) {
  const Value manifest = parse_manifest(inputs.read_text(path), path);
  OutputSource source{.name = stem_of(path),
                      .options = {.emit = {wanted.begin(), wanted.end()}},
                      .view = options,
                      .manifest = &manifest};
  if (wanted.empty()) {
    source.options.emit = manifest.find("encoding") != nullptr
                              ? output_choices(Producer::preview, AskedBy::emit)
                              : std::vector<std::string>{"sheet"};
  }
  try {
    OutputFiles files;
    for (const std::string& key : clip_file_keys()) {
      if (const Value* name = manifest.at("files").find(key)) {
        files.push_back({key, name->text(), inputs.read(path_beside(path, name->text()))});
      }
    }
    if (options.guides && !options.guides->empty() && find_file(files, "guides") == nullptr) {
      fail(ErrorKind::request, "it has no guides; make it again with --emit guides");
    }
    add_saved_images(inputs, path, manifest, files);
    const std::optional<Mesh> maps =
        lacks_maps(files) ? saved_maps(inputs, path, manifest, warnings) : std::nullopt;
    if (maps) source.maps = &*maps;
    warn_of_changes(manifest, files, warnings);
    const auto read_count = std::ssize(files);
    OutputSet outputs(chosen_outputs(Producer::preview, source.options), std::move(files));
    outputs.make_rest(source, warnings);
    OutputFiles previews = outputs.take_files();
    previews.erase(previews.begin(), previews.begin() + read_count);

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
