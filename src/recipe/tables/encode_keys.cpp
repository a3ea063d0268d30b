#include "recipe/tables/encode_keys.h"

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
      .by_default("true for glass");
}

}  // namespace shatter
