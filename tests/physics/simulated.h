#pragma once

#include <string>

#include "jobs/fracture_model.h"
#include "measures.h"
#include "recipe/load_recipe.h"
#include "support/folders.h"

namespace shatter::testing {

/// A recipe, taken as far as its tracks.
struct Simulated : Motion {
  Fracture fracture;
  Warnings warnings;
  double density = 0;

  [[nodiscard]] int last() const { return tracks.frame_count - 1; }
  [[nodiscard]] Vec3 centre(int frame) const { return centre_of_mass(fracture, tracks, frame); }
  [[nodiscard]] Box bounds(int frame) const { return posed_bounds(fracture, tracks, frame); }
  [[nodiscard]] double mass(Index shard) const {
    return density * fracture.shards[shard].mass.volume;
  }
  [[nodiscard]] double travel(Index shard, int frame) const {
    return distance(tracks.pose(frame, shard).position, tracks.pose(0, shard).position);
  }

  /// Over the frame that ends at `frame`.
  [[nodiscard]] Vec3 velocity(Index shard, int frame) const {
    return (tracks.pose(frame, shard).position - tracks.pose(frame - 1, shard).position) *
           tracks.fps;
  }

  /// How many shards have gone farther than `metres` by `frame`.
  [[nodiscard]] Index count_moved(int frame, double metres = 0) const {
    Index count = 0;
    for (Index i = 0; i < tracks.shard_count; ++i) count += travel(i, frame) > metres ? 1 : 0;
    return count;
  }

  [[nodiscard]] Index chunk_count(int frame) const {
    Index count = 0;
    for (Index i = 0; i < tracks.shard_count; ++i) count += tracks.owner(frame, i) == i ? 1 : 0;
    return count;
  }

  /// The first frame in which a shard has moved, or the frame count.
  [[nodiscard]] int first_motion() const {
    int frame = 0;
    while (frame < tracks.frame_count && count_moved(frame) == 0) ++frame;
    return frame;
  }
};

/// `text` is read as if it were the file `path`.
inline Simulated simulated_at(const std::string& text, const std::string& path,
                              const Overrides& overrides = {}) {
  Simulated result;
  InputFiles inputs;
  Job job{parse_recipe(text, path, overrides), "", inputs, result.warnings};
  const Fractured fractured = fracture_model(job, {});
  const StageSettings& settings = fractured.settings;
  SimulatedBreak done =
      simulate(fractured.fracture, settings.motion, settings.context, {}, result.warnings);
  result.fracture = *done.fracture;
  result.density = settings.context.part.substance.density;
  static_cast<Motion&>(result) = std::move(done.motion);
  return result;
}

/// The same for a file of the source tree.
inline Simulated simulated(const std::string& text, const std::string& path = "samples/test.toml",
                           const Overrides& overrides = {}) {
  return simulated_at(text, source_path(path), overrides);
}

/// A recipe of `samples`, named as "scenes/drop", with settings as for --set.
inline Simulated sample(const std::string& name, const std::vector<std::string>& settings = {}) {
  const std::string path = "samples/" + name + ".toml";
  Overrides overrides;
  for (const std::string& setting : settings) overrides.push_back(parse_setting(setting));
  return simulated(read_bytes(source_path(path)), path, overrides);
}

inline Simulated scene(const std::string& name, const std::vector<std::string>& settings = {}) {
  return sample("scenes/" + name, settings);
}

/// A recipe for the sample cube, of side 1 and standing on y = 0, with more tables.
inline Simulated cube_with(int shards, const std::string& tables) {
  return simulated("input = 'cube.obj'\n[[fracture]]\nshards = " + std::to_string(shards) + "\n" +
                   tables);
}

}  // namespace shatter::testing
