#include "recipe/tables/fracture_keys.h"

#include "base/limits.h"
#include "recipe/keys.h"
#include "recipe/tables/cutter_keys.h"
#include "recipe/tables/stress_keys.h"

namespace shatter {
namespace {

// In the order of Pattern.
constexpr std::array<std::string_view, 11> pattern_names{"voronoi", "impact", "grain",    "radial",
                                                         "brick",   "slices", "template", "cutter",
                                                         "natural", "stress", "islands"};

const Keys::WordList cutting_patterns{"voronoi", "impact",   "grain",  "radial",  "brick",
                                      "slices",  "template", "cutter", "natural", "stress"};

Words patterns_up_to(Pattern last) {
  return {pattern_names.begin(), pattern_names.begin() + static_cast<int>(last) + 1};
}

void site_keys(Keys& keys, PatternOptions& options) {
  keys.only_for("pattern", {"voronoi", "grain"}, [&] {
    keys.choice("placement", options.placement,
                {"volume", "surface", "vertices", "grid", "clusters"}, "Where the sites go.");
    keys.add("clusters", options.clusters, "How many clusters of sites there are.")
        .range(1, 1000)
        .only_for("placement", {"clusters"});
  });
  keys.add("relax", options.relax, "Rounds of evening out the cells' sizes and shapes.")
      .range(0, 100)
      .only_for("pattern", {"voronoi", "impact", "grain"});
  keys.add("falloff", options.falloff,
           "How many times wider the farthest cells are than the nearest.")
      .range(1, 1000)
      .only_for("pattern", {"impact"});
  keys.add("stretch", options.stretch, "How many times longer than wide the cells are.")
      .range(0.01, 100)
      .only_for("pattern", {"grain"});
}

void radial_keys(Keys& keys, PatternOptions& options) {
  keys.add("rays", options.rays, "Cracks that run out from the centre.")
      .range(3, 1000)
      .by_default("from shards");
  keys.add("rings", options.rings, "Cracks that run around the centre.")
      .range(0, 1000)
      .by_default("from shards");
  keys.add("forks", options.forks, "The chance that a ray branches at a ring.").range(0, 1);
}

void brick_keys(Keys& keys, PatternOptions& options) {
  keys.add("size", options.size, "A brick's length, height and depth.")
      .unit("m")
      .above(0)
      .by_default("from shards");
  keys.choice("bond", options.bond, {"running", "stack"},
              "Whether every other course is shifted by half a brick.");
}

void shape_keys(Keys& keys, PatternOptions& options) {
  keys.add("axis", options.axis,
           "Along the grain or the courses, across the slices, or through the pane.")
      .nonzero()
      .by_default("from the model's shape")
      .only_for("pattern", {"grain", "radial", "brick", "slices", "template", "cutter"});
  keys.add("jitter", options.jitter, "How far a grid, rays and rings, joints or slices stray.")
      .range(0, 1)
      .by_default("0.4 for a grid, 0.8 for radial, otherwise 0")
      .only_for("pattern", {"voronoi", "grain", "radial", "brick", "slices"});
  site_keys(keys, options);
  keys.only_for("pattern", {"radial"}, [&] { radial_keys(keys, options); });
  keys.only_for("pattern", {"brick"}, [&] { brick_keys(keys, options); });
  keys.add("counts", options.counts, "Slices along x, y and z, instead of shards and axis.")
      .range(1, limits::max_shards)
      .only_for("pattern", {"slices"});
  keys.add("fray", options.fray,
           "Ends each slice in splinters of up to this length, as wood snaps.")
      .unit("m")
      .above(0)
      .only_for("pattern", {"slices"});
  keys.only_for("pattern", {"template"}, [&] {
    keys.path("cells", options.cells.path, "A mesh with one convex cell in each object or part.")
        .required();
    keys.add("scale", options.scale, "Multiplies the template's size.")
        .range(1e-9, 1e9)
        .by_default("enough to cover the model");
  });
  keys.only_for("pattern", {"cutter"}, [&] { cutter_keys(keys, options.cutter); });
  keys.add("turn", options.turn, "Turns the template or drawing about the axis.")
      .unit("degrees")
      .only_for("pattern", {"template", "cutter"});
  keys.switch_table("noise", options.noise, noise_keys, "Makes the cut faces rough.")
      .only_for("pattern", cutting_patterns);
}

// Keys that the pattern has, but that others given with them would leave without effect.
std::string idle_key_fault(const PatternOptions& options) {
  if (options.pattern == Pattern::voronoi || options.pattern == Pattern::grain) {
    if (options.jitter && options.placement != Placement::grid)
      return "jitter moves the sites of a grid; add placement = \"grid\", or leave it out";
    if (options.radius && options.placement != Placement::clusters)
      return "radius is that of a cluster of sites; add placement = \"clusters\", or use within to "
             "break only a part";
  }
  if (options.counts && options.fray)
    return "fray is for slices across one axis; give shards, not counts";
  if (options.counts && options.axis)
    return "counts gives slices along x, y and z; for slices across an axis, give shards";
  return "";
}

void island_keys(Keys& keys, FractureLevel& level) {
  keys.choice("parts", level.parts, {"objects", "connected"}, "What counts as one piece.")
      .by_default("objects if the model has several, otherwise connected");
  keys.add("contact_distance", level.contact_distance, "Pieces this close are bonded.")
      .unit("m")
      .above(0)
      .by_default("the least that holds the most together, up to size / 200");
}

void level_keys(Keys& keys, FractureLevel& level) {
  keys.add("min_size", level.min_size, "Cuts only shards whose longest side is at least this.")
      .unit("m")
      .at_least(0);
  keys.table("near", level.near, zone_keys, "Cuts only shards that touch this region.");
  keys.add("min_volume", level.min_volume, "Smaller shards join the neighbour they touch most.")
      .unit("m^3")
      .at_least(0)
      .flag("--min-volume", "VOLUME");
  keys.add("flatten", level.flatten, "Puts the new shards on the level before, with no parent.");
}

}  // namespace

std::string_view name_of(Pattern pattern) {
  return pattern_names[static_cast<std::size_t>(pattern)];
}

void fracture_keys(Keys& keys, FractureLevel& level) {
  PatternOptions& options = level.pattern;
  keys.choice("pattern", options.pattern, patterns_up_to(Pattern::islands),
              "The shape of the cracks.")
      .flag("--pattern", "NAME");
  keys.add("shards", options.shards,
           "Cells for each piece that is cut. Islands can make more shards.")
      .range(1, limits::max_shards)
      .by_default("64; 100 for radial, 10 for slices")
      .flag("--shards", "N")
      .only_for("pattern",
                {"voronoi", "impact", "grain", "radial", "brick", "slices", "natural", "stress"});
  keys.add("shard_size", options.shard_size, "A typical shard's width, instead of shards.")
      .unit("m")
      .above(0)
      .flag("--shard-size", "METRES")
      .only_for("pattern",
                {"voronoi", "impact", "grain", "radial", "brick", "slices", "natural", "stress"});
  keys.path("sites", options.sites.path,
            "Sites instead of shards: a file with x y z on each line, or a mesh's vertices.")
      .flag("--sites", "FILE")
      .only_for("pattern", {"voronoi", "grain"});
  keys.table("sites_in", options.sites_in, zone_keys,
             "A region that holds all the sites. Their cells still divide the whole model.")
      .only_for("pattern", {"voronoi", "impact", "grain"});
  keys.add("at", options.at, "The centre of the pattern, or a corner of a brick.")
      .unit("m")
      .by_default("from the model's shape")
      .only_for("pattern", {"impact", "radial", "brick", "template", "cutter", "natural"});
  keys.add("radius", options.radius,
           "How far sites or rings reach from the centre, or from a cluster's.")
      .unit("m")
      .above(0)
      .by_default("from the model's size")
      .only_for("pattern", {"voronoi", "impact", "grain", "radial"});
  shape_keys(keys, options);
  keys.table("within", options.within, zone_keys, "Breaks only this region; the rest stays whole.")
      .only_for("pattern", {"voronoi", "impact", "grain", "radial", "brick", "slices", "template",
                            "cutter", "natural"});
  keys.only_for("pattern", {"stress"}, [&] { stress_keys(keys, level.stress); });
  keys.only_for("pattern", {"islands"}, [&] { island_keys(keys, level); });
  keys.check([&] { return idle_key_fault(options); });
  keys.only_for("pattern", cutting_patterns, [&] { level_keys(keys, level); });
}

void chip_keys(Keys& keys, ChipOptions& chips) {
  keys.add("count", chips.count, "About how many there are.")
      .range(1, limits::max_shards)
      .flag("--chips", "N");
  keys.add("size", chips.size, "A typical chip's length.")
      .unit("m")
      .above(0)
      .by_default("so that 200 hold about 1.5% of the volume, and no number holds over 5%");
}

void struck_pattern_keys(Keys& keys, FractureLevel& level) {
  keys.choice("pattern", level.pattern.pattern, patterns_up_to(Pattern::stress),
              "The shape of the cracks.");
  shape_keys(keys, level.pattern);
  keys.only_for("pattern", {"stress"}, [&] { struck_stress_keys(keys, level.stress); });
}

}  // namespace shatter
