#include "recipe/recipe_keys.h"

#include <limits>

#include "outputs/table.h"
#include "recipe/tables/convert_keys.h"
#include "recipe/tables/encode_keys.h"
#include "recipe/tables/model_keys.h"
#include "recipe/tables/sample_keys.h"
#include "recipe/tables/simulation_keys.h"

namespace shatter {
namespace {

void output_keys(Keys& keys, Recipe& recipe) {
  encode_keys(keys, recipe.encode);
  keys.add("fit", recipe.budget.fit,
           "Loosen the tolerance or lower the frame rate until the texture meets its budget.")
      .flag("--fit");
  detail_keys(keys, recipe.detail);
  keys.choice("emit", recipe.outputs.emit, output_choices(Producer::bake, AskedBy::emit),
              "Extra outputs.")
      .flag("--emit", "A,B");
  keys.choice("targets", recipe.outputs.targets, output_choices(Producer::bake, AskedBy::target),
              "Engines to write adapters for.")
      .flag("--target", "A,B");
  keys.add("dust_points", recipe.outputs.dust_points, "How many points of dust to emit.")
      .range(1, max_samples);
  keys.add("hull_vertices", recipe.outputs.hull_vertices, "The most vertices in an emitted hull.")
      .range(4, 255);
}

void budget_keys(Keys& keys, Budget& budget) {
  keys.add("max_png_bytes", budget.max_png_bytes, "Size of the texture's file.")
      .unit("bytes")
      .at_least(0);
  keys.add("max_gpu_bytes", budget.max_gpu_bytes, "Size of the uploaded texture, at 4 a texel.")
      .unit("bytes")
      .at_least(0);
  keys.add("max_triangles", budget.max_triangles, "Triangles of all shards together.").at_least(0);
  keys.add("max_shards", budget.max_shards, "Shards in the result.").at_least(0);
  keys.add("max_unsettled", budget.max_unsettled, "Shards that still move in the last frame.")
      .at_least(0);
  keys.add("max_lost", budget.max_lost, "Shards that pass through the ground or a collider.")
      .at_least(0);
  keys.add("max_penetration", budget.max_penetration,
           "How deep a shard gets into the ground, a collider or another shard.")
      .unit("m")
      .at_least(0);
}

}  // namespace

Keys keys_of(Recipe& recipe) {
  Keys keys;
  keys.add("format_version", recipe.format_version, "The version of the recipe format.")
      .range(1, Recipe::newest_format_version);
  keys.path("input", recipe.input, "The mesh to break.");
  keys.add("name", recipe.name, "Stem of the output files.")
      .by_default("the stem of the recipe or mesh")
      .flag("--name", "NAME");
  keys.add("seed", recipe.seed, "Seeds everything random.")
      .range(0, static_cast<double>(std::numeric_limits<std::int64_t>::max()))
      .flag("--seed", "N");

  // The model.
  model_keys(keys, recipe.model, recipe.repair);

  // How it is cut.
  keys.table("material", recipe.material, material_keys, "What the model is made of.")
      .shorthand("base")
      .then([&] { recipe.encode.hide_cracks = recipe.material.hides_cracks(); });
  keys.table("fracture", recipe.fracture, fracture_keys,
             "A cut. Each further table cuts the shards of the one before.");
  keys.table("part", recipe.parts, part_keys,
             "Some of the model's objects, with their own material and cuts. The later part wins.");
  keys.switch_table("chips", recipe.chips, chip_keys,
                    "Small shards that are cut from the edges and corners of the others.");
  keys.table("joint", recipe.joints, joint_keys,
             "A strength for some bonds, instead of their weaker side's. The later joint wins.");

  // How it moves.
  motion_keys(keys, recipe.simulation, recipe.struck);

  // What is written.
  keys.table("output", recipe, output_keys, "The texture, and what else is written.");
  keys.table("budget", recipe.budget, budget_keys, "Limits that fail the run with exit code 4.");
  keys.table("convert", recipe.convert, convert_keys,
             "What `shatter convert` takes from its input.");
  keys.table("sample", recipe.sample, sample_keys, "What `shatter sample` does.");
  return keys;
}

const KeyTree& recipe_key_tree() {
  static const KeyTree tree = [] {
    Recipe scratch;
    return key_tree(keys_of(scratch));
  }();
  return tree;
}

}  // namespace shatter
