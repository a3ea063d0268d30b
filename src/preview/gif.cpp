#include "preview/gif.h"

#include <algorithm>

#include "base/parallel.h"
#include "preview/action.h"
#include "preview/gif_writer.h"
#include "preview/posing.h"

namespace shatter {
namespace {

/// Delays are in hundredths of a second.
constexpr int usual_delay = 4;
constexpr int longest_delay = 8;
constexpr int first_delay = 60;
constexpr int last_delay = 120;

/// A heavy mesh gets fewer pictures, to keep the wait short.
double picture_budget(const Clip& clip) {
  return std::clamp(std::floor(7e6 / count_of(clip.model.triangles)), 50.0, 100.0);
}

}  // namespace

std::string draw_gif(const Clip& clip, const Animation& animation, const PreviewOptions& options) {
  const Player player(animation);
  const ImageSize size = size_for(options, 480);
  const Camera camera = camera_around(subject_throughout(clip, player), angles_for(clip, options),
                                      size.width, size.height);

  // A long clip first gets fewer pictures a second, and then plays faster than life.
  const int last_frame = last_moving_frame(clip, player);
  const double most_pictures = picture_budget(clip);
  const double duration = 100.0 * last_frame / animation.fps;
  const int delay = static_cast<int>(
      std::clamp<double>(std::ceil(duration / most_pictures), usual_delay, longest_delay));
  const auto steps =
      static_cast<std::size_t>(std::min<double>(std::ceil(duration / delay), most_pictures));
  const auto draw_share = [&](std::size_t part, std::size_t parts) {
    const double frame =
        part == 0 ? 0 : last_frame * static_cast<double>(part) / static_cast<double>(parts);
    return picture_at(clip, player, frame, camera, options);
  };

  std::vector<Image> samples(4);
  parallel_for(samples.size(), [&](std::size_t i) { samples[i] = draw_share(i * i, 9); });
  const Palette palette(samples, GifWriter::max_colors);

  std::vector<std::vector<std::uint8_t>> pictures(steps + 1);
  parallel_for(pictures.size(),
               [&](std::size_t i) { pictures[i] = palette.indices_of(draw_share(i, steps)); });
  GifWriter writer(size.width, size.height, palette.colors());
  for (std::size_t i = 0; i <= steps; ++i) {
    writer.add(std::move(pictures[i]), i == steps ? last_delay : i == 0 ? first_delay : delay);
  }
  return std::move(writer).finish();
}

}  // namespace shatter
