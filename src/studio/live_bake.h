#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "jobs/kept_stages.h"
#include "preview/clip.h"

namespace shatter {

/// A bake as the page takes it. Most edits leave its model as it was.
struct ShownBake {
  std::string model_id;
  std::shared_ptr<const std::string> model;  ///< JSON.
  std::string motion;                        ///< JSON.
  std::shared_ptr<const Solid> solid;
};

/// Bakes one recipe after another into memory, and keeps what the next may share. For one thread.
class LiveBake {
 public:
  using Announce = std::function<void(std::string_view stage, double fraction)>;

  /// A bake that is over its budget is shown all the same, with its limits among its figures.
  [[nodiscard]] ShownBake bake(const Recipe& recipe, InputFiles& inputs, const Announce& announce);

  /// A small PNG of how the last recipe ends with another seed.
  [[nodiscard]] std::string seed_picture(std::uint64_t seed);

 private:
  void take_clip(Emission& emission);

  KeptStages kept_;
  Recipe recipe_;
  std::optional<Clip> clip_;
  std::shared_ptr<const Fracture> drawn_fracture_;  ///< What `clip_` was made from.
  std::string model_id_;
  std::shared_ptr<const std::string> model_;
  Warnings model_warnings_;
};

}  // namespace shatter
