#include "preview/sheet.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.h"
#include "preview/action.h"
#include "preview/draw.h"
#include "preview/guide_lines.h"
#include "preview/posing.h"
#include "preview/render.h"

namespace shatter {
namespace {

/// Tiles in rows, with thin dark lines between.
Image tiled(std::size_t count, const ImageSize& size,
            const std::function<Image(std::size_t)>& draw_tile) {
  constexpr int gap = 2;
  const int columns = static_cast<int>(
      count <= 3 ? count : std::lround(std::sqrt(1.5 * static_cast<double>(count))));
  const int rows = (static_cast<int>(count) + columns - 1) / columns;
  Image sheet(columns * (size.width + gap) - gap, rows * (size.height + gap) - gap);
  parallel_for(count, [&](std::size_t tile) {
    paste(sheet, draw_tile(tile), static_cast<int>(tile % columns) * (size.width + gap),
          static_cast<int>(tile / columns) * (size.height + gap));
  });
  return sheet;
}

/// One camera shows motion best. Where it would leave the shards small, each frame gets its own.
std::vector<Camera> cameras_for(const Clip& clip, const Player& player,
                                const std::vector<double>& frames, const ViewAngles& angles,
                                const ImageSize& size) {
  std::vector<Camera> cameras;
  std::vector<Vec3> all;
  for (const double frame : frames) {
    const std::vector<Vec3> subject = subject_at(clip, player, frame);
    cameras.push_back(camera_around(subject, angles, size.width, size.height));
    all.insert(all.end(), subject.begin(), subject.end());
  }
  const Camera shared = camera_around(all, angles, size.width, size.height);
  const auto range = [](const Camera& camera) { return distance(camera.eye, camera.focus); };
  if (range(shared) < 2.2 * range(cameras.front())) std::ranges::fill(cameras, shared);
  return cameras;
}

Image bake_sheet(const Clip& clip, const Animation& animation, const PreviewOptions& options) {
  const Player player(animation);
  std::vector<double> frames;
  for (const double seconds : options.times) {
    frames.push_back(std::clamp(seconds * animation.fps, 0.0, animation.frame_count - 1.0));
  }
  if (frames.empty()) frames = telling_frames(clip, player, 6);

  const ImageSize size = size_for(options, frames.size() == 1 ? 960 : 520);
  const std::vector<Camera> cameras =
      cameras_for(clip, player, frames, angles_for(clip, options), size);
  return tiled(frames.size(), size, [&](std::size_t tile) {
    Image picture = picture_at(clip, player, frames[tile], cameras[tile], options);
    draw_text(picture, fmt::format("{:.2f} s", frames[tile] / animation.fps), 10, 10,
              size.width < 400 ? 1 : 2);
    return picture;
  });
}

Image fracture_sheet(const Clip& clip, const PreviewOptions& options) {
  const ImageSize size = size_for(options, 640);
  const bool is_textured = std::ranges::any_of(*clip.model.finishes, [](const Finish& finish) {
    return finish.color_map && !finish.material.is_interior;
  });
  return tiled(2, size, [&](std::size_t tile) {
    const double spread = tile == 0 ? 0 : options.spread;
    std::vector<PlayedPose> poses(clip.shards.size());
    std::vector<Vec3> pivots;
    for (std::size_t shard = 0; shard < poses.size(); ++shard) {
      poses[shard].offset = (clip.shards[shard].pivot - clip.box.centre()) * spread;
      pivots.push_back(clip.shards[shard].pivot + poses[shard].offset);
    }
    Scene scene = posed_model(
        clip, poses,
        options.colors.value_or(is_textured ? PreviewColors::material : PreviewColors::shard));
    scene.ground = infinity;
    std::vector<Vec3> points;
    for (const SceneVertex& vertex : scene.vertices) {
      points.push_back(to_double(vertex.position));
      scene.ground = std::min<double>(*scene.ground, vertex.position.y);
    }
    const Camera camera =
        aimed(camera_around(points, angles_for(clip, options), size.width, size.height),
              options.target, options.zoom);
    Image picture = render(scene, camera);
    draw_guides(picture, camera, clip, pivots, 0, options);
    return picture;
  });
}

}  // namespace

Image draw_sheet(const Clip& clip, const PreviewOptions& options) {
  return clip.animation ? bake_sheet(clip, *clip.animation, options)
                        : fracture_sheet(clip, options);
}

}  // namespace shatter
