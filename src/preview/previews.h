#pragma once

#include <span>
#include <string>

#include "base/output_file.h"
#include "base/value.h"
#include "preview/options.h"

namespace shatter {

/// Makes those of "html", "gif" and "sheet" that are in `wanted`, from a manifest and its files.
/// They are named `stem` plus a suffix. Of a fracture there is only a sheet.
[[nodiscard]] OutputFiles preview_files(const std::string& stem, const Value& manifest,
                                        const OutputFiles& files,
                                        std::span<const std::string> wanted,
                                        const PreviewOptions& options = {});

}  // namespace shatter
