#include "jobs/engine_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/paths.h"
#include "platform/files.h"

namespace shatter {
namespace {

/// The lines of ours whose loss changes texels or vertices.
constexpr std::array<std::string_view, 7> vital_settings{"compress/mode=0",
                                                         "process/size_limit=0",
                                                         "detect_3d/compress_to=0",
                                                         "meshes/generate_lods=false",
                                                         "meshes/force_disable_compression=true",
                                                         "textureCompression: 0",
                                                         "nPOTScale: 0"};

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_settings_key(std::string_view key) { return mentions(key, "_settings"); }

}  // namespace

bool engine_owns(std::string_view key, std::string_view saved) {
  return is_settings_key(key) && mentions(saved, key.starts_with("godot") ? "[remap]" : "guid:");
}

void keep_engine_settings(OutputFiles& files, const std::string& folder, Warnings& warnings) {
  std::erase_if(files, [&](const OutputFile& file) {
    if (!is_settings_key(file.key)) return false;
    const std::string path = path_in(folder, file.name);
    const std::optional<std::string> saved = saved_bytes(path);
    if (!saved || !engine_owns(file.key, *saved)) return false;
    std::vector<std::string_view> lacking;
    for (const std::string_view line : vital_settings) {
      if (mentions(file.bytes, line) && !mentions(*saved, line)) lacking.push_back(line);
    }
    if (!lacking.empty()) {
      warnings.push_back(fmt::format(
          "{} belongs to the engine and was kept, but playback needs '{}'; set that in the "
          "engine, or delete the file and bake again",
          path, fmt::join(lacking, "', '")));
    }
    return true;
  });
}

}  // namespace shatter
