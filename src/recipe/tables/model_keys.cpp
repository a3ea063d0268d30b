#include "recipe/tables/model_keys.h"

#include "recipe/keys.h"

namespace shatter {

/// The mode and the steps of a repair, as one piece of text.
template <>
struct Binding<RepairOptions> {
  static void shape(KeyFacts& key) { key.type = KeyFacts::Type::text; }
  static Value get(const RepairOptions& option, const Words& /*words*/) {
    return spell_repair(option);
  }
  static void set(RepairOptions& option, const Value& value, const Words& /*words*/) {
    choose_repair(option, value.text());
  }
};

namespace {

void reading_keys(Keys& keys, ModelOptions& model) {
  keys.add("scale", model.scale, "Metres per unit of the mesh: 0.01 for one in centimetres.")
      .range(1e-9, 1e9)
      .flag("--scale", "FACTOR");
  keys.choice("up", model.up, {"y", "z"}, "The mesh's up axis. It is turned so that Y is up.")
      .flag("--up", "AXIS");
  keys.add("objects", model.objects,
           "The objects of the mesh to use, by name; * and ? are wildcards.")
      .by_default("all")
      .flag("--objects", "A,B");
  keys.add("helpers", model.helpers,
           "Also use the mesh's collision shapes, lower levels of detail and hidden objects.")
      .flag("--helpers");
  keys.add("rotation", model.rotation, "A turn about its origin: the axis, times the angle.")
      .unit("degrees")
      .range(-1e7, 1e7);
  keys.add("at", model.at, "Where its origin goes, once it is scaled and turned.")
      .unit("m")
      .range(-1e9, 1e9);
}

void repair_keys(Keys& keys, RepairOptions& repair) {
  keys.add("steps", repair,
           "What repair may do: auto, none, open (cut the surface with no caps), one step, or a "
           "range such as weld..fill. The steps are weld, drop, mend, orient, fill, unite, thicken "
           "and remesh.")
      .flag("--repair", "STEPS");
  keys.add("thickness", repair.thickness, "The thickness that repair gives to sheets.")
      .unit("m")
      .range(0, 1e6)
      .by_default("size / 100")
      .flag("--thickness", "METRES");
}

}  // namespace

void model_keys(Keys& keys, ModelOptions& model, RepairOptions& repair) {
  keys.table("model", model, reading_keys, "How the input mesh is read.");
  keys.table("repair", repair, repair_keys, "How the mesh is made into a solid.")
      .shorthand("steps");
}

}  // namespace shatter
