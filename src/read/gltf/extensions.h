#pragma once

#include "base/text.h"
#include "base/value.h"
#include "base/warnings.h"

namespace shatter {

/// Throws an input error that names each required extension that we neither read nor pass on.
void refuse_unknown_extensions(const Value& json, const FileLine& where);

/// Names what a glTF file holds beside its meshes and materials, such as cameras and variants.
void note_unused_features(const Value& json, std::string_view path, Warnings& warnings);

}  // namespace shatter
