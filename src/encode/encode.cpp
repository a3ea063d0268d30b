#include "encode/encode.h"

#include <algorithm>

#include "base/fail.h"
#include "encode/classic.h"
#include "encode/direct.h"
#include "encode/measure_playback.h"
#include "encode/pack.h"
#include "scene/cracks.h"

namespace shatter {
namespace {

Animation encode_within(const Tracks& tracks, std::span<const ShardShape> shapes,
                        const std::vector<int>& cracks, const Vec3& gravity,
                        const EncodeOptions& options, double aim) {
  if (options.encoding == Encoding::direct) {
    return {options.encoding, encode_direct(tracks, shapes, cracks, aim, options.max_texture_size),
            tracks.shard_count, tracks.frame_count, tracks.fps};
  }
  QuantizedTracks quantized = quantize(tracks, shapes, options.encoding, gravity, aim);
  quantized.crack_frames = cracks;
  return {options.encoding, pack(quantized, options.max_texture_size), tracks.shard_count,
          tracks.frame_count, tracks.fps};
}

}  // namespace

void check_texture_fits(const EncodeOptions& options, std::size_t shard_count, int frame_count) {
  if (options.encoding == Encoding::classic) {
    check_classic_fits(shard_count, frame_count, options.max_texture_size);
  } else {
    check_table_fits(shard_count, options.max_texture_size);
  }
}

ImageSize estimate_texture_size(const EncodeOptions& options, std::size_t shard_count,
                                int frame_count) {
  if (options.encoding == Encoding::classic)
    return {2 * frame_count, static_cast<int>(shard_count)};
  if (options.encoding == Encoding::direct) return direct_size(shard_count, frame_count);
  return size_with_all_keys(shard_count, frame_count, options.encoding == Encoding::keyed);
}

Encoded encode(const Fracture& fracture, const ShardMeshes& meshes, const Tracks& tracks,
               const Vec3& gravity, const EncodeOptions& options, Warnings& warnings) {
  const std::vector<ShardShape> shapes = shard_shapes(meshes, tracks);
  Box model;
  for (const ShardShape& shape : shapes) model.add(shape.box);

  Encoded result;
  result.tolerance = options.tolerance.value_or(model.size() / 1000);
  result.hides_faces = std::ranges::any_of(tracks.scales, [](float scale) { return scale < 1; });
  const auto adopt = [&](Animation animation) {
    const PlaybackMeasures measures = measure_playback(animation, tracks, shapes, model.size());
    result.animation = std::move(animation);
    result.max_error = measures.max_error;
    result.bounds = measures.bounds;
  };

  if (options.encoding == Encoding::classic) {
    if (options.hide_cracks) {
      warnings.emplace_back(
          "a classic texture cannot hide cracks; use another encoding, or set output.hide_cracks = "
          "false");
    }
    adopt(encode_classic(tracks, options.max_texture_size));
    return result;
  }

  std::vector<int> cracks;
  if (options.hide_cracks) cracks = hidden_crack_frames(fracture, tracks);
  result.hides_faces = result.hides_faces || !cracks.empty();

  // The first aim leaves room for the GPU's rounding. The second is for chunks that the simulation
  // did not keep quite rigid.
  for (const double aim : {0.98, 0.4}) {
    adopt(encode_within(tracks, shapes, cracks, gravity, options, aim * result.tolerance));
    if (result.max_error <= result.tolerance) return result;
  }
  fail(
      ErrorKind::unmet,
      "playback cannot be kept within the tolerance of {:.3g} m: the best is {:.3g} m, for motion "
      "that spans {:.3g} m; raise --tolerance, or keep shards nearer with a ground or fewer frames",
      result.tolerance, result.max_error, result.bounds.size());
}

}  // namespace shatter
