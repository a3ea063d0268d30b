#include "studio/live_bake.h"

#include <algorithm>

#include "base/figures.h"
#include "base/hash.h"
#include "base/json.h"
#include "outputs/emission.h"
#include "preview/action.h"
#include "preview/html.h"
#include "preview/posing.h"

namespace shatter {
namespace {

/// The first variant, with only the outputs that the page draws and no limit that would stop it.
Recipe for_showing(Recipe recipe) {
  std::erase_if(recipe.outputs.emit, [](const std::string& kind) { return kind != "dust"; });
  recipe.outputs.emit.emplace_back("guides");
  recipe.outputs.targets.clear();
  recipe.simulation.variants.reset();
  const Budget asked = std::exchange(recipe.budget, {});
  if (asked.fit) {
    recipe.budget.fit = true;
    recipe.budget.max_png_bytes = asked.max_png_bytes;
    recipe.budget.max_gpu_bytes = asked.max_gpu_bytes;
  }
  return recipe;
}

/// The figures that a budget can limit. Those of faults are left out while there is nothing to say.
Value budget_meters(const Value& figures, const Recipe& recipe) {
  using Spell = std::string (*)(double);
  const Spell count = [](double number) { return count_text(std::llround(number)); };
  Value meters = Value::list();
  const auto add = [&](std::string_view label, std::string_view figure, Spell spell,
                       std::string_view key, std::optional<double> limit, bool always) {
    const Value* value = figures.find(figure);
    if (value == nullptr || (!always && !limit)) return;
    meters.push_back(Value::table({{"label", label},
                                   {"key", key},
                                   {"value", *value},
                                   {"text", spell(value->number())},
                                   {"limit", limit},
                                   {"limit_text", limit ? spell(*limit) : ""}}));
  };
  const auto is_above_zero = [&](std::string_view figure) {
    return figures.find(figure) != nullptr && figures.at(figure).number() > 0;
  };
  const Budget& budget = recipe.budget;
  const Value* tolerance = figures.find("tolerance");
  add("Shards", "shard_count", count, "budget.max_shards", budget.max_shards, true);
  add("Triangles", "triangle_count", count, "budget.max_triangles", budget.max_triangles, true);
  add("PNG", "png_bytes", bytes_text, "budget.max_png_bytes", budget.max_png_bytes, true);
  add("GPU", "gpu_bytes", bytes_text, "budget.max_gpu_bytes", budget.max_gpu_bytes, true);
  add("Error", "max_error", length_text, "output.tolerance",
      tolerance != nullptr ? std::optional(tolerance->number()) : std::nullopt, true);
  add("Still moving", "unsettled", count, "budget.max_unsettled", budget.max_unsettled,
      is_above_zero("unsettled"));
  add("Lost", "lost", count, "budget.max_lost", budget.max_lost, is_above_zero("lost"));
  add("Overlap", "max_penetration", length_text, "budget.max_penetration", budget.max_penetration,
      false);
  return meters;
}

}  // namespace

ShownBake LiveBake::bake(const Recipe& recipe, InputFiles& inputs, const Announce& announce) {
  Warnings warnings;
  Job job{for_showing(recipe), "", inputs, warnings, announce, &kept_};
  Value motion;
  job.show = [&](Emission& emission) {
    take_clip(emission);
    const Clip& clip = clip_.value();
    motion = page_motion(recipe.name, clip, clip.animation.value(), emission.manifest(),
                         emission.files(), {});
  };
  const auto stages_made = [&] {
    return std::array{kept_.model.runs, kept_.fracture.runs, kept_.motion.runs};
  };
  const auto before = stages_made();
  const Product product = make_bake(job);
  recipe_ = job.recipe;

  for (const std::string& warning : model_warnings_) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
  motion["warnings"] = warnings;
  motion["meters"] = budget_meters(product.figures, recipe);
  motion["seconds"] = report_on(product).at("seconds");
  motion["reused"] = Value::list();
  for (std::size_t stage = 0; stage < before.size(); ++stage) {
    if (stages_made()[stage] != before[stage]) continue;
    motion["reused"].push_back(std::array{"model", "fracture", "motion"}[stage]);
  }
  return {model_id_, model_, to_json(motion), drawn_fracture_->solid};
}

void LiveBake::take_clip(Emission& emission) {
  // The OBJ says nothing of maps, but those change only with the fracture.
  const std::shared_ptr<const Fracture>& fracture = kept_.fracture.result.value();
  const std::string mesh = hash_of(find_file(emission.files(), "obj")->bytes);
  if (clip_ && fracture == drawn_fracture_ && model_id_.starts_with(mesh)) {
    return load_motion(*clip_, emission.manifest(), emission.files());
  }
  const auto known = std::ssize(emission.warnings());
  Clip clip = emission.clip();
  model_ = std::make_shared<const std::string>(to_json(page_model(clip)));
  model_id_ = mesh + hash_of(*model_);
  model_warnings_.assign(emission.warnings().begin() + known, emission.warnings().end());
  drawn_fracture_ = fracture;
  clip_ = std::move(clip);
}

std::string LiveBake::seed_picture(std::uint64_t seed) {
  constexpr ImageSize size{224, 144};
  const Clip& shown = clip_.value();
  const Camera camera = camera_around(subject_throughout(shown, Player(shown.animation.value())),
                                      best_view(shown), size.width, size.height);
  InputFiles inputs;
  Warnings unheard;
  KeptStages kept{.model = kept_.model};
  Job job{recipe_, "", inputs, unheard, {}, &kept};
  job.recipe.seed = seed;
  job.recipe.outputs.emit.clear();
  std::string png;
  job.show = [&](Emission& emission) {
    const Clip& clip = emission.clip();
    const Player player(clip.animation.value());
    // A clip that ends by shrinking or rebuilding ends alike for every seed.
    const bool tidies_up = recipe_.simulation.shrink.enabled || emission.manifest().find("clips");
    const double frame = tidies_up ? player.frame_count() / 3 : player.frame_count() - 1;
    png = to_png(picture_at(clip, player, frame, camera, {}));
  };
  (void)make_bake(job);
  return png;
}

}  // namespace shatter
