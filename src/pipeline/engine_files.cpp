#include "pipeline/engine_files.h"

#include <algorithm>
#include <set>

#include "emit/adapters.h"
#include "emit/dust.h"
#include "emit/gltf.h"
#include "encode/shader_source.h"
#include "pipeline/stages.h"

namespace shatter {
namespace {

struct EngineTarget {
  std::string_view name;
  OutputFiles (*files)(const AdapterSource&);
  bool needs_glb = false;
};

constexpr std::array<EngineTarget, 5> engine_targets{{{"three", three_files},
                                                      {"babylon", babylon_files},
                                                      {"godot", godot_files, true},
                                                      {"unity", unity_files, true},
                                                      {"unreal", unreal_files, true}}};

GltfSource gltf_source(const Recipe& recipe, const Fracture& fracture, const ShardMeshes& meshes) {
  return {recipe.name, meshes, fracture.solid->shell_thickness > 0};
}

AdapterSource adapter_source(const GltfSource& gltf, const Tracks& tracks, const Encoded& encoded) {
  const ShardMeshes& meshes = gltf.meshes;
  AdapterSource source{.name = std::string(gltf.name),
                       .animation = encoded.animation,
                       .bounds = encoded.bounds,
                       .ground = tracks.ground,
                       .interior_color = meshes.materials[meshes.interior_material].color,
                       .double_sided = gltf.double_sided};
  std::set<Index> used;
  for (const ShardMesh& mesh : meshes.shards) {
    used.insert(mesh.material_of.begin(), mesh.material_of.end());
    for (const Vec3f& position : mesh.positions) source.rest_bounds.add(to_double(position));
  }
  for (const Index material : used) source.materials.push_back(meshes.materials[material]);
  return source;
}

OutputFiles dust_files(const Recipe& recipe, const PointTable& dust, const Animation& animation) {
  return {{"dust", recipe.name + ".dust.csv", point_csv(dust, {"shard"})},
          {"dust_buffer", recipe.name + ".dust.bin", point_buffer(dust)},
          {"dust_shader", recipe.name + ".dust.glsl",
           decoder_source(animation) + "\n" + std::string(dust_functions())}};
}

}  // namespace

OutputFiles engine_files(const Recipe& recipe, const Fracture& fracture, const ShardMeshes& meshes,
                         const Tracks& tracks, const Encoded& encoded, Warnings& warnings) {
  const Outputs& outputs = recipe.outputs;
  const GltfSource gltf = gltf_source(recipe, fracture, meshes);
  OutputFiles files;

  std::vector<EngineTarget> targets;
  std::ranges::copy_if(engine_targets, std::back_inserter(targets), [&](const EngineTarget& t) {
    return std::ranges::count(outputs.targets, t.name) > 0;
  });
  const bool glb = outputs.emits("glb") || std::ranges::any_of(targets, &EngineTarget::needs_glb);
  if (glb) {
    files.push_back({"glb", recipe.name + ".glb", merged_glb(gltf, encoded.hides_faces, warnings)});
  }
  if (outputs.emits("skinned")) {
    files.push_back({"skinned", recipe.name + ".skinned.glb",
                     skinned_glb(gltf, tracks, encoded.tolerance, warnings)});
  }
  if (outputs.emits("dust")) {
    const PointTable dust = dust_points(meshes, crack_frames(fracture, tracks), encoded.animation,
                                        outputs.dust_points, recipe.seed);
    if (dust.rows() == 0) warnings.emplace_back("there is no dust: no cut face comes into view");
    append_files(files, dust_files(recipe, dust, encoded.animation));
  }
  if (!targets.empty()) {
    AdapterSource source = adapter_source(gltf, tracks, encoded);
    source.has_glb = glb;
    source.has_dust = outputs.emits("dust");
    for (const EngineTarget& target : targets) append_files(files, target.files(source));
  }
  return files;
}

OutputFiles engine_files(const Recipe& recipe, const Fracture& fracture, const ShardMeshes& meshes,
                         Warnings& warnings) {
  OutputFiles files;
  if (recipe.outputs.emits("glb")) {
    files.push_back({"glb", recipe.name + ".shards.glb",
                     shards_glb(gltf_source(recipe, fracture, meshes), fracture.shards, warnings)});
  }
  return files;
}

}  // namespace shatter
