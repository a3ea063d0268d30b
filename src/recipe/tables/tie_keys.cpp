#include "recipe/tables/tie_keys.h"

#include "recipe/keys.h"

namespace shatter {
namespace {

constexpr double farthest_tie = 1e9;  // m

void breaking_load_key(Keys& keys, std::optional<double>& load) {
  keys.add("breaking_load", load, "The force that breaks it.")
      .unit("N")
      .above(0)
      .by_default("it never breaks");
}

void hinge_keys(Keys& keys, HingeOptions& hinge) {
  keys.add("objects", hinge.objects,
           "The part or object that swings, and the one that it hangs on. With one name, it hangs "
           "on the world. * and ? are wildcards.")
      .required();
  keys.add("at", hinge.at, "A point on its axis.")
      .unit("m")
      .range(-farthest_tie, farthest_tie)
      .required();
  keys.add("axis", hinge.axis, "What it turns about.").nonzero();
  keys.add("swing", hinge.swing, "The least and the greatest angle, counter-clockwise about axis.")
      .unit("degrees")
      .range(-180, 180)
      .by_default("all the way round");
  breaking_load_key(keys, hinge.breaking_load);
  keys.check([&]() -> std::string {
    if (hinge.objects.empty() || hinge.objects.size() > 2)
      return "a hinge takes one or two objects";
    const bool lacks_start = hinge.swing && ((*hinge.swing)[0] > 0 || (*hinge.swing)[1] < 0);
    return lacks_start ? "swing must reach from 0 or less to 0 or more, since 0 is how it starts"
                       : "";
  });
}

void rope_end_keys(Keys& keys, RopeEnd& end) {
  keys.add("at", end.at, "Where it is tied.")
      .unit("m")
      .range(-farthest_tie, farthest_tie)
      .required();
  keys.add("object", end.object, "The part or object that it is tied to; * and ? are wildcards.")
      .by_default("the world");
}

void rope_keys(Keys& keys, RopeOptions& rope) {
  keys.table("ends", rope.ends, rope_end_keys, "Its two ends.");
  keys.add("length", rope.length, "How far its ends can part.")
      .unit("m")
      .range(0, farthest_tie)
      .by_default("as far as they start");
  breaking_load_key(keys, rope.breaking_load);
  keys.check([&]() -> std::string {
    if (rope.ends.size() != 2) return "a rope needs two ends";
    if (rope.ends[0].object.empty() && rope.ends[1].object.empty()) {
      return "a rope needs an object at one of its ends at least";
    }
    constexpr double rounding = 0.999;
    const double span = distance(rope.ends[0].at, rope.ends[1].at);
    return rope.length.value_or(span) < rounding * span
               ? "length is less than the distance between the ends"
               : "";
  });
}

}  // namespace

void tie_keys(Keys& keys, SimulationOptions& options) {
  keys.table("hinge", options.hinges, hinge_keys,
             "Lets an object swing on another, or on the world, in place of their bonds.");
  keys.table("rope", options.ropes, rope_keys,
             "Keeps two points from parting by more than a length. It is not part of the mesh.");
}

}  // namespace shatter
