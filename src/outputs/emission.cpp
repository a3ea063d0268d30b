#include "outputs/emission.h"

#include "emit/manifest.h"

namespace shatter {

const Value& Emission::manifest() {
  if (source_->fracture == nullptr) return *source_->manifest;
  if (manifest_) return *manifest_;
  Value& manifest = manifest_.emplace(*source_->manifest);
  for (const OutputFile& file : *files_) manifest["files"][file.key] = file.name;
  manifest["warnings"] = *warnings_;
  add_shards(manifest, *source_->fracture);
  return manifest;
}

const Clip& Emission::clip() {
  return clip_ ? *clip_ : clip_.emplace(load_clip(manifest(), *files_));
}

}  // namespace shatter
