#include "recipe/tables/part_keys.h"

#include "recipe/keys.h"
#include "recipe/tables/simulation_keys.h"

namespace shatter {
namespace {

KeyBuilder own_level_keys(Keys& keys, OwnLevels& levels, std::string_view help) {
  return keys.table("fracture", levels.items, fracture_keys, help).like("fracture").then([&levels] {
    levels.given = true;
  });
}

void coat_keys(Keys& keys, CoatOptions& coat) {
  keys.add("name", coat.name, "What a [[joint]] calls it.");
  keys.table("material", coat.material, material_keys, "What it is made of.")
      .shorthand("base")
      .like("material")
      .by_default("plaster");
  keys.add("depth", coat.depth, "How far in from the surface it reaches.")
      .unit("m")
      .above(0)
      .required();
  keys.add("side", coat.side, "Coats only the faces that look this way.")
      .nonzero()
      .by_default("all that are in the open");
  own_level_keys(keys, coat.fracture, "How it is cut. [] leaves it whole.")
      .by_default("flakes about 15 times as wide as deep");
}

void part_dynamic_keys(Keys& keys, PartDynamic& dynamic) {
  keys.add("enabled", dynamic.limits.enabled, "`false` switches the table off and keeps its keys.");
  dynamic_keys(keys, dynamic.limits, dynamic.struck);
}

std::string part_fault(const PartOptions& part) {
  if (part.objects.empty() && part.materials.empty()) {
    return "a part needs objects or materials, to say what it is; objects = [\"*\"] names all";
  }
  if (!part.fixed) return "";
  if (!part.fracture.items.empty()) return "a fixed part never breaks, so it takes no fracture";
  const bool cuts = part.dynamic ? part.dynamic->limits.enabled : part.cuts_in_motion == true;
  return cuts ? "a fixed part never breaks, so it takes no dynamic" : "";
}

}  // namespace

void part_keys(Keys& keys, PartOptions& part) {
  keys.add("name", part.name, "What a [[joint]] and the warnings call it.");
  keys.add("objects", part.objects, "Its objects in the mesh, by name; * and ? are wildcards.");
  keys.add("materials", part.materials, "It also takes whatever has these materials in the mesh.");
  keys.table("material", part.material, material_keys, "What it is made of.")
      .shorthand("base")
      .like("material")
      .by_default("the top-level material");
  own_level_keys(keys, part.fracture, "Cuts each of its objects on its own. [] leaves them whole.")
      .by_default("the top-level [[fracture]]");
  keys.add("fixed", part.fixed, "It never moves or breaks, and holds what touches it.");
  keys.add("hide_cracks", part.hide_cracks, "Collapse each of its cut faces until the bond breaks.")
      .by_default("true for glass, or if output.hide_cracks is true");
  keys.add("contact_distance", part.contact_distance, "Objects this close are bonded to it.")
      .unit("m")
      .above(0)
      .by_default("size / 1000, or size / 200 if that holds more together");
  keys.table("coat", part.coat, coat_keys, "An outer layer of another material.");
  keys.add("dynamic", part.cuts_in_motion, "Whether hard contacts cut it, as [dynamic] says.")
      .by_default("true if there is a [dynamic] table");
  keys.table("dynamic", part.dynamic, part_dynamic_keys,
             "Its own settings for that. max_shards then counts its shards alone.")
      .like("dynamic");
  keys.check([&] { return part_fault(part); });
}

void joint_keys(Keys& keys, JointOptions& joint) {
  keys.add("between", joint.between,
           "The two sides, each the name of a part or an object; * and ? are wildcards.")
      .by_default("any two shards");
  keys.table("within", joint.within, zone_keys, "Only the bonds with their centre in this region.");
  keys.add("strength", joint.strength, "The tension that breaks them. At 0, they only touch.")
      .unit("Pa")
      .at_least(0)
      .required();
  keys.check(
      [&] { return joint.between || joint.within ? "" : "a joint needs between or within"; });
}

}  // namespace shatter
