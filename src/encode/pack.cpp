#include "encode/pack.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "encode/blend_table.h"
#include "encode/words.h"

namespace shatter {
namespace {

using packed::Word;

constexpr int fewest_columns = packed::pivot_columns + packed::list_columns;

/// Powers of two, as near square as may be, with a row to spare for the footer.
ImageSize size_for(std::size_t words) {
  ImageSize size{static_cast<int>(packed::header_size), 2};
  while (static_cast<std::size_t>(size.width) * (size.height - 1) < words) {
    (size.height < size.width ? size.height : size.width) *= 2;
  }
  return size;
}

void require_fit(const ImageSize& size, int max_side, bool keyed) {
  if (size.width <= max_side) return;
  std::string advice = "use fewer shards or frames";
  if (!keyed) advice = "try --encoding keyed, or " + advice;
  if (size.width <= limits::max_texture_side) {
    advice = fmt::format("pass --max-texture-size {}, or {}", size.width, advice);
  }
  fail(ErrorKind::request, "the texture needs at least {} by {} texels, past the limit of {}; {}",
       size.width, size.height, max_side, advice);
}

/// Where everything goes.
struct Plan {
  Word flags = 0;
  int offset_bytes = 2, rotation_bytes = 2;
  std::size_t cracks_at = 0;
  std::size_t plane_stride = 0;
  std::size_t word_count = 0;

  std::vector<packed::List> tracks;
  std::vector<std::vector<packed::List>> other_lists;  ///< Owners, then scales, where present.
  std::map<std::vector<Word>, std::size_t> items_at;   ///< Equal lists are stored once.
};

void plan_frame_lists(Plan& plan, const QuantizedTracks& tracks,
                      FrameList QuantizedShard::*member) {
  std::vector<packed::List>& lists = plan.other_lists.emplace_back();
  for (const QuantizedShard& shard : tracks.shards) {
    const FrameList& list = shard.*member;
    const auto [entry, added] = plan.items_at.try_emplace(list.items, plan.word_count);
    if (added) plan.word_count += list.items.size();
    lists.push_back({entry->second, static_cast<int>(list.items.size()), list.first});
  }
}

void plan_tracks(Plan& plan, const QuantizedTracks& tracks) {
  std::size_t key_count = 0;
  for (const QuantizedShard& shard : tracks.shards) {
    key_count += shard.keys.size();
    if (shard.rotation_bits > 15) plan.rotation_bytes = 3;
    for (const packed::TrackKey& key : shard.keys) {
      for (const std::int32_t number : key.offset) {
        if (std::abs(number) >= packed::bias_for(2)) plan.offset_bytes = 3;
      }
    }
  }
  if (plan.offset_bytes == 3) plan.flags |= packed::wide_offsets;
  if (plan.rotation_bytes == 3) plan.flags |= packed::wide_rotations;

  constexpr std::size_t unit = packed::plane_alignment;
  plan.plane_stride = (key_count + unit - 1) / unit * unit;
  if (tracks.keyed) plan.word_count += plan.plane_stride;
  std::size_t address = plan.word_count;
  for (const QuantizedShard& shard : tracks.shards) {
    packed::List& list = plan.tracks.emplace_back();
    if (shard.keys.empty()) continue;
    list = {address, static_cast<int>(shard.keys.size()), shard.keys[0].frame, shard.rotation_bits};
    address += shard.keys.size();
  }
  plan.word_count += plan.plane_stride * (plan.offset_bytes + plan.rotation_bytes);
}

Plan plan_for(const QuantizedTracks& tracks) {
  const bool owners = !tracks.shards.front().owners.items.empty();
  const bool scales = !tracks.shards.front().scales.items.empty();
  Plan plan;
  plan.flags = (tracks.bends ? bending_version : packed::version) << packed::version_shift;
  if (tracks.keyed) plan.flags |= packed::is_keyed;
  if (owners) plan.flags |= packed::has_owners;
  if (scales) plan.flags |= packed::has_scales;
  if (!tracks.crack_frames.empty()) plan.flags |= packed::has_cracks;

  const int columns =
      packed::pivot_columns + packed::list_columns * (1 + int{owners} + int{scales});
  plan.cracks_at = packed::header_size + columns * tracks.shards.size();
  plan.word_count = plan.cracks_at + tracks.crack_frames.size();
  if (owners) plan_frame_lists(plan, tracks, &QuantizedShard::owners);
  if (scales) plan_frame_lists(plan, tracks, &QuantizedShard::scales);
  plan_tracks(plan, tracks);
  return plan;
}

/// Byte k of three numbers goes into one texel, `stride` after that of byte k - 1. Bytes of the
/// same weight then lie together, and compress better.
void put_planes(Image& image, std::size_t address, std::size_t stride, int bytes,
                const packed::Numbers& numbers, std::int32_t bias) {
  for (int plane = 0; plane < bytes; ++plane) {
    put_word(image, address + plane * stride, bytes_of(numbers, plane, bias));
  }
}

void put_header(Image& image, const Plan& plan, const QuantizedTracks& tracks) {
  std::array<Word, packed::header_size> header{};
  header[packed::marker_at] = packed::header_marker;
  header[packed::check_at] = packed::check_pattern;
  header[packed::flags_at] = plan.flags;
  header[packed::shard_count_at] = count_of(tracks.shards);
  header[packed::frame_count_at] = tracks.frame_count;
  header[packed::fps_at] = tracks.fps;
  header[packed::plane_stride_at] = static_cast<Word>(plan.plane_stride / packed::plane_alignment);
  header[packed::position_step_at] = packed::short_float(tracks.position_step);
  header[packed::checksum_at] = packed::checksum_of(header.data(), image.width, image.height);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    header[packed::gravity_at + axis] = packed::short_float(tracks.gravity[axis]);
  }
  header[packed::crack_count_at] = count_of(tracks.crack_frames);
  for (std::size_t at = 0; at < header.size(); ++at) put_word(image, at, header[at]);
  put_word(image, static_cast<std::size_t>(image.width) * (image.height - 1),
           packed::footer_marker);
}

void put_shard(Image& image, const Plan& plan, const QuantizedTracks& tracks, std::size_t index) {
  const QuantizedShard& shard = tracks.shards[index];
  const std::size_t column = tracks.shards.size();
  std::size_t cell = packed::header_size + index;
  put_planes(image, cell, column, packed::pivot_columns,
             std::bit_cast<packed::Numbers>(shard.pivot), 0);
  cell += packed::pivot_columns * column;
  const auto put_list = [&](const packed::List& list) {
    for (const Word word : packed::words_of(list)) {
      put_word(image, cell, word);
      cell += column;
    }
  };
  put_list(plan.tracks[index]);
  for (const std::vector<packed::List>& lists : plan.other_lists) put_list(lists[index]);

  const std::size_t stride = plan.plane_stride;
  std::size_t address = plan.tracks[index].address;
  for (const packed::TrackKey& key : shard.keys) {
    if (tracks.keyed) put_word(image, address - stride, 2 * key.frame + int{key.falls});
    put_planes(image, address, stride, plan.offset_bytes, key.offset,
               packed::bias_for(plan.offset_bytes));
    put_planes(image, address + plan.offset_bytes * stride, stride, plan.rotation_bytes,
               key.rotation, packed::bias_for(plan.rotation_bytes));
    ++address;
  }
}

}  // namespace

void check_table_fits(std::size_t shard_count, int max_side) {
  require_fit(size_for(packed::header_size + fewest_columns * shard_count), max_side, true);
}

ImageSize size_with_all_keys(std::size_t shard_count, int frame_count, bool keyed) {
  const std::size_t words_a_key = keyed ? 5 : 4;
  return size_for(packed::header_size + shard_count * (fewest_columns + words_a_key * frame_count));
}

Image pack(const QuantizedTracks& tracks, int max_side) {
  const Plan plan = plan_for(tracks);
  const ImageSize size = size_for(plan.word_count);
  require_fit(size, max_side, tracks.keyed);

  Image image(size.width, size.height);
  put_header(image, plan, tracks);
  for (std::size_t crack = 0; crack < tracks.crack_frames.size(); ++crack) {
    put_word(image, plan.cracks_at + crack, tracks.crack_frames[crack]);
  }
  for (const auto& [items, address] : plan.items_at) {
    for (std::size_t i = 0; i < items.size(); ++i) put_word(image, address + i, items[i]);
  }
  parallel_for(tracks.shards.size(),
               [&](std::size_t shard) { put_shard(image, plan, tracks, shard); });
  return image;
}

}  // namespace shatter
