#include "outputs/emission.h"

#include "emit/gltf/gltf.h"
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
  if (clip_) return *clip_;
  std::optional<Mesh> maps;
  if (source_->meshes != nullptr && lacks_maps(*files_)) {
    Warnings about_the_glb;
    maps = maps_in_glb(merged_glb({source_->name, *source_->meshes}, false, about_the_glb),
                       source_->name);
  }
  return clip_.emplace(load_clip(manifest(), *files_, maps ? &*maps : source_->maps, *warnings_));
}

}  // namespace shatter
