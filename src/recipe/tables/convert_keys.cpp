#include "recipe/tables/convert_keys.h"

#include "recipe/keys.h"

namespace shatter {

void convert_keys(Keys& keys, AnimationOptions& options) {
  keys.add("fps", options.fps, "Frames a second.")
      .range(1, 1000)
      .by_default("the rate of the file's keys, else 60");
  keys.add("clips", options.clips, "The animations to take, by name and in this order.")
      .by_default("all")
      .flag("--clips", "A,B");
  keys.add("loops", options.loops, "The animations that loop, by name.").flag("--loops", "A,B");
  keys.add("merge", options.merge, "Plays all animations together, as one clip.")
      .by_default("only the actions that Blender gives each object")
      .flag("--merge");
  keys.path("transforms", options.transforms, "A CSV file of poses for the objects of the mesh.")
      .by_default("the file's own animation, else NAME.transforms.csv beside it")
      .flag("--transforms", "FILE");
  keys.add("own_spaces", options.own_spaces,
           "Each object is modelled about its own origin, and those poses place it.")
      .by_default("the mesh shows the first poses")
      .flag("--own-spaces");
}

}  // namespace shatter
