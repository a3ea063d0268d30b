#pragma once

#include <span>
#include <string>

#include "base/output_file.h"
#include "base/warnings.h"
#include "preview/options.h"
#include "read/input_files.h"

namespace shatter {

/// Previews of the bake or fracture whose manifest is at `path`. With nothing `wanted`, all that
/// there can be.
[[nodiscard]] OutputFiles preview_saved(InputFiles& inputs, const std::string& path,
                                        std::span<const std::string> wanted,
                                        const PreviewOptions& options, Warnings& warnings);

}  // namespace shatter
