#include "recipe/tables/encode_keys.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "recipe/keys.h"

namespace shatter {

void encode_keys(Keys& keys, EncodeOptions& options) {
  keys.choice("encoding", options.encoding, Words(encoding_names.begin(), encoding_names.end()),
              "The texture's layout: direct is the fastest to play, keyed the smallest, dense "
              "between them, and classic simple enough for a node editor.")
      .flag("--encoding", "NAME");
  keys.add("tolerance", options.tolerance,
           "The largest vertex error allowed in playback, unless the encoding is classic.")
      .unit("m")
      .above(0)
      .by_default("size / 1000")
      .flag("--tolerance", "METRES");
  keys.add("max_texture_size", options.max_texture_size, "The longest side of the texture.")
      .unit("texels")
      .range(16, limits::max_texture_side)
      .flag("--max-texture-size", "N");
  keys.add("hide_cracks", options.hide_cracks,
           "Collapse each cut face in the shader until its bond breaks.")
      .by_default("true for glass")
      .then([&] { options.auto_hide_cracks = false; });
  keys.add("auto_hide_cracks", options.auto_hide_cracks,
           "Hide cracks anyway if the mesh has a see-through or cut-out material.")
      .by_default("true unless hide_cracks is given");
}

void detail_keys(Keys& keys, DetailOptions& options) {
  keys.add("triangles", options.triangles, "Simplify the mesh to at most this many triangles.")
      .at_least(1)
      .by_default("no limit")
      .flag("--triangles", "N");
  keys.add("lods", options.lods,
           "Also write lighter meshes of at most these many triangles, for the same texture.")
      .at_least(1)
      .flag("--lods", "N,N");
  keys.add("cull", options.cull,
           "Leave out cut faces that never show, and merge shards that never part.")
      .flag("--cull");
  keys.check([&]() -> std::string {
    if (options.lods.size() > max_lods)
      return fmt::format("lods may have up to {} levels", max_lods);
    std::vector<int> counts = options.lods;
    if (options.triangles) counts.insert(counts.begin(), *options.triangles);
    if (std::ranges::adjacent_find(counts, std::less_equal<>()) == counts.end()) return "";
    return "each of lods must be less than the one before, and than triangles, as in 8000,2500";
  });
}

}  // namespace shatter
