#include "encode/saved_bake.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "encode/player.h"
#include "end_to_end/program.h"

namespace shatter::testing {

SavedBake::SavedBake(const std::string& folder, const std::string& name)
    : manifest(read_json(folder + "/" + name + ".json")) {
  for (const auto& [key, file] : manifest.at("files").members()) {
    files.push_back({key, file.text(), read_bytes(folder + "/" + file.text())});
  }
  Warnings unheard;
  clip = load_clip(manifest, files, nullptr, unheard);
  animation = clip.animation.value_or(Animation());
  for (std::size_t v = 0; v < clip.roles.size(); ++v) {
    vertices.push_back({clip.model.vertices[v].position,
                        clip.model.vertices[v].normal,
                        {clip.roles[v].u, playback_v(clip.roles[v].shard, animation.shard_count)}});
  }
  std::string_view csv = find_file(files, "transforms")->bytes;
  for (take_until(csv, '\n'); !csv.empty();) {
    std::string_view row = take_until(csv, '\n');
    std::array<double, 9> n{};
    for (double& number : n) number = require_number(take_until(row, ','), {"transforms"});
    poses.push_back({{n[2], n[3], n[4]}, {n[5], n[6], n[7], n[8]}});
  }
}

const std::string& SavedBake::shader() const { return find_file(files, "vertex_shader")->bytes; }

Vec3 SavedBake::true_position(std::size_t vertex, int frame) const {
  const Index shard = clip.roles[vertex].shard;
  return place(poses[std::size_t{animation.shard_count} * frame + shard], clip.shards[shard].pivot,
               to_double(vertices[vertex].position));
}

double SavedBake::error_on(const GpuPlayer& gpu) const {
  const Player cpu(animation);
  double error = 0;
  for (int frame = 0; frame < animation.frame_count; ++frame) {
    const auto played = gpu.play(vertices, 1.0 * frame / animation.fps);
    for (std::size_t v = 0; v < played.size(); ++v) {
      if (cpu.pose(clip.roles[v].shard, frame).scale < 1) continue;
      if (cpu.hides(crack_at(clip.roles[v].u), frame)) continue;
      error = std::max(distance(to_double(played[v].position), true_position(v, frame)), error);
    }
  }
  return error;
}

double SavedBake::difference_between(const std::string& one, const std::string& other) const {
  constexpr double step = 0.75;  // In frames.
  const auto play_all = [&](const std::string& source) {
    const GpuPlayer gpu(source, animation.image);
    std::vector<std::vector<GpuResult>> moments;
    for (int i = 0; i * step < animation.frame_count; ++i) {
      moments.push_back(gpu.play(vertices, i * step / animation.fps));
    }
    return moments;
  };
  const auto first = play_all(one);
  const auto second = play_all(other);
  const Player cpu(animation);
  double difference = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      if (cpu.hides(crack_at(clip.roles[v].u), step * static_cast<double>(i))) continue;
      difference = std::max(
          distance(to_double(first[i][v].position), to_double(second[i][v].position)), difference);
    }
  }
  return difference;
}

}  // namespace shatter::testing
