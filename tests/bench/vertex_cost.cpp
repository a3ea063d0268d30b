// Times vertex shaders on Mesa, and prints the nanoseconds that each takes for a vertex as JSON.
//
//   vertex_cost VERTICES NAME SHADER TEXTURE [NAME SHADER TEXTURE]...
//
// VERTICES is a number of shards, or a file with the U and V of a vertex on each line.
// A texture is a PNG, or else a square of raw RGBA floats.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "encode/animation.h"
#include "encode/gpu.h"
#include "geometry/random.h"
#include "image/decode.h"
#include "support/folders.h"

using namespace shatter;
using namespace shatter::testing;

int main(int count, char** words) {
  constexpr Index vertex_count = 60'000;
  constexpr int rounds = 3;  // The shaders take turns, so that a busy moment hurts none alone.
  const std::vector<std::string> arguments(words + 1, words + count);
  std::vector<Vec2f> lookups;
  std::ifstream file(arguments.at(0));
  for (Vec2f uv; file >> uv.x >> uv.y;) lookups.push_back(uv);
  const auto shards = static_cast<Index>(lookups.empty() ? std::stoi(arguments[0]) : 1);
  std::vector<GpuVertex> vertices;
  Random random(1);
  for (Index i = 0; i < vertex_count; ++i) {
    Vec2f lookup{i % 2 == 0 ? 0.F : 2.F, playback_v(i * shards / vertex_count, shards)};
    if (!lookups.empty()) lookup = lookups[i * lookups.size() / vertex_count];
    vertices.push_back({to_float(random.in_unit_ball()), to_float(random.direction()), lookup});
  }

  std::map<std::string, double> best;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t at = 1; at + 2 < arguments.size(); at += 3) {
      const std::string bytes = read_bytes(arguments[at + 2]);
      const std::optional<Image> png = decode_image(bytes);
      GpuPlayer gpu(read_bytes(arguments[at + 1]), png.value_or(Image(1, 1)), {},
                    "#version 300 es\nvoid main() {}");
      if (!png) gpu.upload_floats(bytes);
      double& seconds = best.try_emplace(arguments[at], infinity).first->second;
      for (int draw = 0; draw < 8; ++draw) seconds = std::min(seconds, gpu.time(vertices, 0.71));
    }
  }
  std::vector<std::string> members;
  members.reserve(best.size());
  for (const auto& [name, seconds] : best)
    members.push_back(fmt::format("\"{}\": {}", name, 1e9 * seconds / vertex_count));
  fmt::print("{{{}}}\n", fmt::join(members, ", "));
}
