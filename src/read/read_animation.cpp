#include "read/read_animation.h"

#include <algorithm>

#include "base/paths.h"
#include "geometry/box.h"
#include "geometry/gltf_material.h"
#include "platform/files.h"
#include "read/animation/choose_takes.h"
#include "read/animation/rig_pieces.h"

namespace shatter {
namespace {

/// Its mesh is in the file's own units.
Rig read_rig(InputFiles& files, const std::string& path, const ModelOptions& model,
             const AnimationOptions& options, Warnings& warnings) {
  if (extension_of(path) == "csv") {
    fail(ErrorKind::request, "{} is a table; give the mesh, and this after --transforms", path);
  }
  const ModelOptions as_it_is{
      .objects = model.objects, .helpers = model.helpers, .animated = options.transforms.empty()};
  std::string table = options.transforms;
  if (table.empty()) {
    MeshSource source = open_mesh(files, path);
    source.unposed = true;
    if (const std::string_view format = format_name(source); format == "gltf" || format == "fbx") {
      Rig rig = (format == "fbx" ? read_fbx_rig : read_gltf_rig)(std::move(source), warnings);
      finish_mesh(rig.file, as_it_is, path, warnings);
      return rig;
    }
    table = path_beside(path, stem_of(path) + ".transforms.csv");
    if (kind_of_file(table) == FileKind::missing) return {};
  }
  MeshFile file = read_mesh(files, path, as_it_is, warnings);
  return read_table_rig(std::move(file), files.read_text(table), table,
                        options.fps.value_or(usual_fps), options.own_spaces == true, warnings);
}

Affine metres_by(const ModelOptions& model) {
  const Mat3 z_to_y{{Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}}};
  return {(model.up == UpAxis::z ? z_to_y : Affine{}.linear) * model.scale, {}};
}

}  // namespace

AnimatedModel read_animation(InputFiles& files, const std::string& path, const ModelOptions& model,
                             const AnimationOptions& options, Warnings& warnings) {
  Rig rig = read_rig(files, path, model, options, warnings);
  if (rig.animations.empty()) {
    FileLine{path}.fail(
        "has no animation of nodes or joints; export it with its motion baked to keys{}",
        options.clips.empty() ? ", or give a table of poses with --transforms" : "");
  }
  AnimatedModel result{.pieces = pieces_of(rig),
                       .node_count = count_of(rig.node_names),
                       .to_metres = metres_by(model) * rig.to_metres};
  std::vector<TakeTimes> times;
  for (const ChosenTake& chosen : choose_takes(rig, options, path, warnings)) {
    AnimationTake take{.name = chosen.name, .place_nodes = rig.play(chosen.animations)};
    TakeTimes& all = times.emplace_back(TakeTimes{infinity, -infinity});
    for (const Index index : chosen.animations) {
      const ListedAnimation& part = rig.animations[index];
      take.start = all.start = std::min(all.start, part.times.start);
      take.end = all.end = std::max(all.end, part.times.end);
      all.curves.insert(all.curves.end(), part.times.curves.begin(), part.times.curves.end());
      take.loop = part.loop || std::ranges::count(options.loops, chosen.name) > 0;
      if (part.morph) take.morph.emplace(rig.node_names[part.morph->first], part.morph->second);
    }
    result.takes.push_back(std::move(take));
  }
  result.fps = frame_rate_of(times);
  result.mesh = std::move(rig.file.mesh);
  for (Material& material : result.mesh.materials)
    scale_lengths(material, model.scale, model.scale);
  return result;
}

}  // namespace shatter
