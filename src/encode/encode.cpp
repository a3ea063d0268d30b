#include "encode/encode.h"

#include <algorithm>

#include "base/fail.h"
#include "encode/blend_table.h"
#include "encode/classic.h"
#include "encode/direct.h"
#include "encode/measure_blends.h"
#include "encode/measure_playback.h"
#include "encode/pack.h"
#include "encode/precision.h"
#include "scene/cracks.h"
#include "scene/detail_level.h"

namespace shatter {
namespace {

/// Whether cut faces would show through the original surface.
bool is_see_through(const ShardMeshes& meshes) {
  const auto is_clear = [](const Material& m) { return m.is_see_through() && !m.is_interior; };
  return std::ranges::any_of(meshes.materials, is_clear) &&
         std::ranges::any_of(meshes.shards, [&](const ShardMesh& mesh) {
           return std::ranges::any_of(mesh.material_of,
                                      [&](Index m) { return is_clear(meshes.materials[m]); });
         });
}

Animation encode_within(const Tracks& tracks, std::span<const ShardShape> shapes,
                        const std::vector<int>& cracks, bool bends, const Vec3& gravity,
                        const EncodeOptions& options, double aim) {
  if (options.encoding == Encoding::direct) {
    return {options.encoding,
            encode_direct(tracks, shapes, cracks, bends, aim, options.max_texture_size),
            tracks.shard_count, tracks.frame_count, tracks.fps};
  }
  QuantizedTracks quantized = quantize(tracks, shapes, options.encoding, gravity, aim);
  quantized.crack_frames = cracks;
  quantized.bends = bends;
  return {options.encoding, pack(quantized, options.max_texture_size), tracks.shard_count,
          tracks.frame_count, tracks.fps};
}

/// How far rounding to floats can move a point within `box`.
double float_rounding(const Box& box) {
  const Vec3 reach = max_each(abs_each(box.min), abs_each(box.max));
  return length(Vec3{float_spacing(reach.x), float_spacing(reach.y), float_spacing(reach.z)}) / 2;
}

/// How far a GPU's floats can move a vertex, or 0 if that is nothing beside the tolerance. It is
/// rounded where it rests in the `model`, again when it is moved within `bounds`, and twice more if
/// it shrinks.
double shader_rounding(const Box& model, const Box& bounds, bool shrinks, double tolerance) {
  const double rounding = float_rounding(model) + float_rounding(bounds) * (shrinks ? 3 : 1);
  return rounding > tolerance / 50 ? rounding : 0;
}

}  // namespace

double tolerance_for(const EncodeOptions& options, const ShardMeshes& meshes) {
  if (options.tolerance) return *options.tolerance;
  return rest_bounds(meshes).size() / 1000;
}

std::string png_of(const Animation& animation) {
  // A texel's left neighbour is its own past, except in classic rows, where two kinds alternate.
  const bool is_classic = animation.encoding == Encoding::classic;
  return to_png(animation.image, is_classic ? PngFilter::bytes : PngFilter::difference_from_left);
}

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
  const bool shrinks = result.hides_faces;
  const bool bends = !meshes.blends.empty();
  double rounding = 0;
  const auto adopt = [&](Animation animation) {
    PlaybackMeasures measures = measure_playback(animation, tracks, shapes, model.size());
    if (bends) measure_blends(measures, animation, tracks, meshes);
    result.animation = std::move(animation);
    rounding = shader_rounding(model, measures.bounds, shrinks, result.tolerance);
    result.max_error = measures.max_error + rounding;
    result.bounds = measures.bounds.padded(rounding);
  };

  if (options.encoding == Encoding::classic) {
    if (bends) {
      fail(ErrorKind::request,
           "a classic texture cannot play bonds that bend; use --encoding dense, keyed or direct, "
           "or set material.ductility = 0");
    }
    if (options.hide_cracks) {
      warnings.emplace_back(
          "a classic texture cannot hide cracks; use another encoding, or set output.hide_cracks = "
          "false");
    }
    adopt(encode_classic(tracks, options.max_texture_size));
    return result;
  }

  std::vector<int> cracks;
  if (options.auto_hide_cracks && is_see_through(meshes)) {
    cracks = crack_frames(fracture, tracks);
  } else if (options.hide_cracks) {
    cracks = hidden_crack_frames(fracture, tracks);
  }
  result.hides_faces = result.hides_faces || !cracks.empty();
  if (bends) cracks = with_blend_table(std::move(cracks), meshes, tracks);

  // The first aim leaves room for the GPU's rounding near the origin, and the second for that far
  // from it. The last is for chunks that the simulation did not keep quite rigid.
  const auto aim_at = [&](double share) {
    adopt(encode_within(tracks, shapes, cracks, bends, gravity, options, share * result.tolerance));
    return result.max_error <= result.tolerance;
  };
  constexpr double first_aim = 0.98;
  constexpr double last_aim = 0.4;
  if (aim_at(first_aim)) return result;
  const double room = first_aim - rounding / result.tolerance;
  if (rounding > 0 && room > last_aim && aim_at(room)) return result;
  const auto only_rounding_is_over = [&] {
    return result.max_error - rounding <= result.tolerance;
  };
  if ((room > last_aim || !only_rounding_is_over()) && aim_at(last_aim)) return result;
  if (only_rounding_is_over()) {
    const Vec3 reach = max_each(abs_each(result.bounds.min), abs_each(result.bounds.max));
    warnings.push_back(fmt::format(
        "playback may be off by {:.3g} m, past the tolerance of {:.3g} m, since a GPU's floats are "
        "that coarse {:.0f} m from the origin; bake near the origin and place the model in the "
        "engine, or raise --tolerance",
        result.max_error, result.tolerance, reach[max_axis(reach)]));
    return result;
  }
  fail(
      ErrorKind::unmet,
      "playback cannot be kept within the tolerance of {:.3g} m: the best is {:.3g} m, for motion "
      "that spans {:.3g} m; raise --tolerance, or keep shards nearer with a ground or fewer frames",
      result.tolerance, result.max_error, result.bounds.size());
}

}  // namespace shatter
