#pragma once

#include <string>
#include <string_view>

#include "base/output_file.h"
#include "base/warnings.h"

/// An engine owns an asset's settings file once it exists: it adds the identifier by which scenes
/// refer to that asset, and the user's choices.
namespace shatter {

/// Whether the file under `key` of the manifest is such a file, and `saved` is the engine's form of
/// it rather than what is left of a damaged one.
[[nodiscard]] bool engine_owns(std::string_view key, std::string_view saved);

/// Takes out of `files` the settings files that `folder` already has. Warns if one of those would
/// spoil playback.
void keep_engine_settings(OutputFiles& files, const std::string& folder, Warnings& warnings);

}  // namespace shatter
