#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "encode/encode.h"
#include "outputs/options.h"
#include "preview/clip.h"
#include "preview/options.h"
#include "scene/detail_level.h"
#include "scene/motion.h"

namespace shatter {

/// The values that outputs are made from. A command leaves null those that it does not have.
struct OutputSource {
  std::string name;  ///< The stem of every file.
  OutputOptions options;
  PreviewOptions view;
  std::uint64_t seed = 1;
  std::string identity;  ///< A hash of the inputs and the recipe.

  const Fracture* fracture = nullptr;
  const ShardMeshes* meshes = nullptr;
  const Motion* motion = nullptr;
  const Encoded* encoded = nullptr;
  std::span<const DetailLevel> lods;  ///< Lighter forms of `meshes`.

  std::function<Guides()> guides;

  /// For previews of a saved bake that lacks_maps(): see load_clip().
  const Mesh* maps = nullptr;

  /// The figures so far. With no `fracture`, it is a whole manifest.
  const Value* manifest = nullptr;
};

/// What an emitter is given: the source, and the files of the rows before its own.
class Emission {
 public:
  /// All three must outlive it.
  Emission(const OutputSource& source, const OutputFiles& files, Warnings& warnings)
      : source_(&source), files_(&files), warnings_(&warnings) {}

  [[nodiscard]] const OutputSource& source() const { return *source_; }
  [[nodiscard]] const OutputFiles& files() const { return *files_; }
  [[nodiscard]] Warnings& warnings() const { return *warnings_; }

  /// The manifest with its lists, as it stands when this is first called.
  [[nodiscard]] const Value& manifest();

  /// The files read back, once for all previews, so that these show what an engine gets.
  [[nodiscard]] const Clip& clip();

 private:
  const OutputSource* source_;
  const OutputFiles* files_;
  Warnings* warnings_;
  std::optional<Value> manifest_;
  std::optional<Clip> clip_;
};

}  // namespace shatter
