#include "outputs/emitters.h"

#include <algorithm>

#include <set>

#include "base/fail.h"
#include "base/json.h"
#include "emit/dust.h"
#include "emit/engines/adapters.h"
#include "emit/final_mesh.h"
#include "emit/gltf/compress_glb.h"
#include "emit/gltf/gltf.h"
#include "emit/guides.h"
#include "emit/motion.h"
#include "emit/obj/mtl_maps.h"
#include "emit/obj/obj.h"
#include "emit/transforms.h"
#include "emit/usd/usd.h"
#include "encode/shader_source.h"
#include "outputs/emission.h"
#include "preview/gif.h"
#include "preview/html.h"
#include "preview/sheet.h"
#include "scene/cracks.h"

namespace shatter {
namespace {

OutputFiles one_file(std::string key, std::string bytes) {
  OutputFiles files;
  files.push_back({.key = std::move(key), .bytes = std::move(bytes)});
  return files;
}

GltfSource gltf_source(const OutputSource& source) {
  return {source.name, *source.meshes, source.lods};
}

std::set<Index> materials_in(const ShardMeshes& meshes) {
  std::set<Index> used;
  for (const ShardMesh& mesh : meshes.shards)
    used.insert(mesh.material_of.begin(), mesh.material_of.end());
  return used;
}

AdapterSource adapter_source(const Emission& emission) {
  const OutputSource& source = emission.source();
  const ShardMeshes& meshes = *source.meshes;
  AdapterSource adapter{.name = source.name,
                        .files = emission.files(),
                        .animation = source.encoded->animation,
                        .bounds = source.encoded->bounds,
                        .ground = source.motion->tracks.ground,
                        .interior_color = meshes.materials[meshes.interior_of.front()].color,
                        .double_sided = meshes.double_sided,
                        .lookup_set = meshes.lookup_set(),
                        .clips = adapter_clips(source.motion->tracks)};
  adapter.rest_bounds = rest_bounds(meshes);
  const std::set<Index> used = materials_in(meshes);
  for (const Index material : used) adapter.materials.push_back(meshes.materials[material]);
  for (const DetailLevel& level : source.lods) {
    AdapterLevel& entry = adapter.lods.emplace_back(AdapterLevel{level.max_deviation});
    for (const Index material : materials_in(level.meshes))
      entry.materials.push_back(
          static_cast<Index>(std::distance(used.begin(), used.find(material))));
  }
  return adapter;
}

const Animation& animation_of(const Clip& clip) {
  if (clip.animation) return *clip.animation;
  fail(ErrorKind::request, "a fracture has no motion for html or gif to show; use --emit sheet");
}

}  // namespace

OutputFiles emit_merged_obj(Emission& emission) {
  return merged_obj_files(*emission.source().meshes, emission.source().name);
}

OutputFiles emit_lods(Emission& emission) {
  OutputFiles files;
  for (const DetailLevel& level : emission.source().lods) {
    OutputFiles own = merged_obj_files(level.meshes, emission.source().name);
    files.push_back(
        {.key = fmt::format("lod{}", files.size() + 1), .bytes = std::move(own[0].bytes)});
  }
  return files;
}

OutputFiles emit_playback(Emission& emission) {
  const Animation& animation = emission.source().encoded->animation;
  OutputFiles files = one_file("texture", png_of(animation));
  files.push_back({.key = "vertex_shader", .bytes = vertex_shader(animation)});
  files.push_back({.key = "fragment_shader", .bytes = fragment_shader()});
  return files;
}

OutputFiles emit_transforms(Emission& emission) {
  return one_file("transforms", transforms_csv(emission.source().motion->tracks));
}

OutputFiles emit_events(Emission& emission) {
  return one_file("events", events_json(*emission.source().motion));
}

OutputFiles emit_guides(Emission& emission) {
  if (!emission.source().guides) {
    fail(ErrorKind::request,
         "a converted animation has no anchors, forces or bonds for guides to show");
  }
  return one_file("guides", to_json(guides_value(emission.source().guides())));
}

OutputFiles emit_hulls(Emission& emission) {
  const OutputSource& source = emission.source();
  const ShardHulls hulls = limited_hulls(source.motion->hulls, source.options.hull_vertices);
  const Tracks& tracks = source.motion->tracks;
  return {{.key = "hulls", .bytes = hulls_obj(hulls, tracks, 0)},
          {.key = "hulls_final", .bytes = hulls_obj(hulls, tracks, tracks.frame_count - 1)}};
}

OutputFiles emit_merged_glb(Emission& emission) {
  const OutputSource& source = emission.source();
  if (const int set = source.meshes->lookup_set(); set > 5) {
    emission.warnings().push_back(fmt::format(
        "the GLB needs {} UV sets to bend, but Babylon.js reads 6 and other engines 8; where they "
        "are too few, bent bonds play as open joints. Give the model fewer UV sets",
        set + 1));
  }
  return one_file(
      "glb", merged_glb(gltf_source(source), source.encoded->hides_faces, emission.warnings()));
}

OutputFiles emit_lod_glbs(Emission& emission) {
  const OutputSource& source = emission.source();
  OutputFiles files;
  for (const DetailLevel& level : source.lods) {
    // They are drawn with the main mesh's materials, so they do not repeat its images.
    ShardMeshes meshes = level.meshes;
    for (Material& material : meshes.materials)
      material = {.name = material.name, .color = material.color};
    const std::string name = fmt::format("{}_LOD{}", source.name, files.size() + 1);
    files.push_back(
        {.key = fmt::format("lod{}_glb", files.size() + 1),
         .bytes = merged_glb({name, meshes}, source.encoded->hides_faces, emission.warnings())});
  }
  return files;
}

OutputFiles emit_compressed_glb(Emission& emission) {
  // Rounding to this moves a vertex by under a twentieth of the tolerance.
  const double step = emission.source().encoded->tolerance / 20;
  const OutputFile* plain = find_file(emission.files(), "glb");
  return one_file(
      "meshopt",
      compress_glb(plain != nullptr ? plain->bytes : emit_merged_glb(emission)[0].bytes, step));
}

OutputFiles emit_final_glb(Emission& emission) {
  const OutputSource& source = emission.source();
  const ShardMeshes posed = final_meshes(*source.meshes, source.encoded->animation);
  if (triangle_count(posed) == 0) {
    emission.warnings().emplace_back("the final mesh is empty: no shard is left in the last frame");
  }
  return one_file("final", static_glb({source.name, posed}, emission.warnings()));
}

OutputFiles emit_skinned_glb(Emission& emission) {
  const OutputSource& source = emission.source();
  return one_file("skinned", skinned_glb(gltf_source(source), source.motion->tracks,
                                         source.encoded->tolerance, emission.warnings()));
}

OutputFiles emit_usd(Emission& emission) {
  const OutputSource& source = emission.source();
  return usd_files(source.name, *source.meshes, source.motion->tracks, source.encoded->tolerance,
                   emission.warnings());
}

OutputFiles emit_dust(Emission& emission) {
  const OutputSource& source = emission.source();
  const Animation& animation = source.encoded->animation;
  const PointTable dust =
      dust_points(*source.meshes, crack_frames(*source.fracture, source.motion->tracks), animation,
                  source.options.dust_points, source.seed);
  if (dust.rows() == 0) {
    emission.warnings().emplace_back("there is no dust: no cut face comes into view");
  }
  return {{.key = "dust", .bytes = point_csv(dust, {"shard"})},
          {.key = "dust_buffer", .bytes = point_buffer(dust)},
          {.key = "dust_shader",
           .bytes = decoder_source(animation) + "\n" + std::string(dust_functions())}};
}

OutputFiles emit_three(Emission& emission) { return three_files(adapter_source(emission)); }
OutputFiles emit_babylon(Emission& emission) { return babylon_files(adapter_source(emission)); }
OutputFiles emit_godot(Emission& emission) { return godot_files(adapter_source(emission)); }
OutputFiles emit_unity(Emission& emission) {
  return unity_files(adapter_source(emission), emission.source().identity, emission.warnings());
}
OutputFiles emit_unreal(Emission& emission) {
  return unreal_files(adapter_source(emission), emission.warnings());
}

OutputFiles emit_html(Emission& emission) {
  const OutputSource& source = emission.source();
  const Clip& clip = emission.clip();
  return one_file("html", viewer_page(source.name, clip, animation_of(clip), emission.manifest(),
                                      emission.files(), source.view));
}

OutputFiles emit_gif(Emission& emission) {
  const Clip& clip = emission.clip();
  return one_file("gif", draw_gif(clip, animation_of(clip), emission.source().view));
}

OutputFiles emit_sheet(Emission& emission) {
  return one_file("sheet", to_png(draw_sheet(emission.clip(), emission.source().view)));
}

OutputFiles emit_shard_obj(Emission& emission) {
  if (std::ranges::count(emission.source().options.emit, "glb") == 0) {
    warn_of_mtl_losses(*emission.source().meshes, emission.source().name + ".shards.obj",
                       emission.warnings());
  }
  return shard_obj_files(*emission.source().meshes, emission.source().name + ".shards");
}

OutputFiles emit_shard_glb(Emission& emission) {
  const OutputSource& source = emission.source();
  return one_file("glb",
                  shards_glb(gltf_source(source), source.fracture->shards, emission.warnings()));
}

}  // namespace shatter
