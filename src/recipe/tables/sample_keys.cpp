#include "recipe/tables/sample_keys.h"

#include <fmt/core.h>

#include "recipe/keys.h"

namespace shatter {

void sample_keys(Keys& keys, SampleOptions& options) {
  keys.add("count", options.count, "How many points.").range(1, max_samples).flag("--count", "N");
  keys.add("materials", options.materials, "The names of the materials to put points on.")
      .by_default("all")
      .flag("--materials", "A,B");
  keys.add("weight_by_color", options.weight_by_color,
           "Put more points where the vertex colours are brighter.")
      .flag("--weight-by-color");
  keys.path("weight_map", options.weight_map.path,
            "An image on the mesh's UVs. Brighter texels get more points.")
      .flag("--weight-map", "FILE");
  keys.choice("weight_channel", options.weight_channel,
              {"brightness", "red", "green", "blue", "alpha"},
              "The part of the vertex colours or the map that is the weight.")
      .flag("--weight-channel", "NAME");
  keys.add("blue_noise", options.blue_noise, "Keep the points an even distance apart.")
      .flag("--blue-noise");
  keys.add("order_from", options.order_from, "Sort by distance from this point.")
      .unit("m")
      .flag("--order-from", "X,Y,Z");
  keys.add("order_from_uv", options.order_from_uv, "Sort by distance from this UV position.")
      .flag("--order-from-uv", "U,V");
  keys.add("order_along", options.order_along, "Sort along this direction.")
      .nonzero()
      .flag("--order-along", "X,Y,Z");
  keys.choice("formats", options.formats, {"csv", "ply", "bin", "pcache"}, "The files to write.")
      .flag("--formats", "A,B");

  keys.check([&]() -> std::string {
    if (int{options.order_from.has_value()} + int{options.order_from_uv.has_value()} +
            int{options.order_along.has_value()} >
        1) {
      return "give only one of order_from, order_from_uv and order_along";
    }
    if (options.blue_noise && options.count > max_blue_noise_samples) {
      return fmt::format("count is limited to {} with blue_noise", max_blue_noise_samples);
    }
    if (options.weight_channel != ColorChannel::brightness && !options.weight_by_color &&
        options.weight_map.path.empty()) {
      return "weight_channel needs weight_by_color or a weight_map";
    }
    return options.formats.empty() ? "formats must name at least one" : "";
  });
}

}  // namespace shatter
