#include "preview/posing.h"

#include "preview/action.h"
#include "preview/guide_lines.h"
#include "preview/render.h"

namespace shatter {
namespace {

/// Cut faces are paler, so that they still stand out.
Color shard_color(const VertexRole& role) {
  const Color color = distinct_color(role.shard);
  if (role.u <= 0) return color;
  return {0.4F + 0.5F * color.r, 0.4F + 0.5F * color.g, 0.4F + 0.5F * color.b, 1};
}

void add_prop(Scene& scene, const ClipProp& prop, double frame) {
  const Pose pose = prop.pose_at(frame);
  const Index first = count_of(scene.vertices);
  for (const SceneVertex& vertex : prop.shape.vertices) {
    scene.vertices.push_back({to_float(place(pose, {}, to_double(vertex.position))),
                              to_float(rotate(pose.rotation, to_double(vertex.normal))),
                              vertex.color});
  }
  for (const auto& [a, b, c] : prop.shape.triangles) {
    scene.triangles.push_back({first + a, first + b, first + c});
  }
}

}  // namespace

Scene posed_model(const Clip& clip, std::span<const PlayedPose> poses, PreviewColors colors) {
  Scene scene = clip.model;
  scene.shows_color_maps = colors == PreviewColors::material;
  for (std::size_t v = 0; v < scene.vertices.size(); ++v) {
    SceneVertex& vertex = scene.vertices[v];
    const PlayedPose& pose = poses[clip.roles[v].shard];
    vertex.position = to_float(pose.place(to_double(vertex.position)));
    vertex.normal = to_float(rotate(pose.rotation, to_double(vertex.normal)));
    if (colors == PreviewColors::shard) vertex.color = shard_color(clip.roles[v]);
  }
  return scene;
}

Scene scene_at(const Clip& clip, const Player& player, double frame, PreviewColors colors) {
  const std::vector<PlayedPose> poses = player.poses(frame);
  Scene scene = posed_model(clip, poses, colors);
  for (std::size_t v = 0; v < clip.roles.size() && player.bends(); ++v) {
    const PlayedPose pose = player.vertex_pose(clip.roles[v].shard, clip.roles[v].u, frame, poses);
    const SceneVertex& rest = clip.model.vertices[v];
    scene.vertices[v].position = to_float(pose.place(to_double(rest.position)));
    scene.vertices[v].normal = to_float(rotate(pose.rotation, to_double(rest.normal)));
  }
  std::erase_if(scene.triangles, [&](const Triangle& triangle) {
    return player.hides(crack_at(clip.roles[triangle[0]].u), frame);
  });
  for (const ClipProp& prop : clip.props) {
    if (frame >= prop.first_frame) add_prop(scene, prop, frame);
  }
  return scene;
}

Image picture_at(const Clip& clip, const Player& player, double frame, const Camera& camera,
                 const PreviewOptions& options) {
  const Camera view = aimed(camera, options.target, options.zoom);
  const PreviewColors colors = options.colors.value_or(PreviewColors::material);
  Image picture = render(scene_at(clip, player, frame, colors), view);
  if (!clip.guides) return picture;
  std::vector<Vec3> pivots;
  for (Index shard = 0; shard < clip.shards.size(); ++shard) {
    pivots.push_back(player.pose(shard, frame).place(clip.shards[shard].pivot));
  }
  draw_guides(picture, view, clip, pivots, frame, options);
  return picture;
}

ViewAngles angles_for(const Clip& clip, const PreviewOptions& options) {
  const ViewAngles usual = best_view(clip);
  return {options.yaw.value_or(usual.yaw), options.pitch.value_or(usual.pitch)};
}

ImageSize size_for(const PreviewOptions& options, int usual_width) {
  const int width = options.width.value_or(options.height ? *options.height * 4 / 3 : usual_width);
  return {width, options.height.value_or(width * 3 / 4)};
}

}  // namespace shatter
