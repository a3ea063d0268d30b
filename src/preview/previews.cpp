#include "preview/previews.h"

#include <algorithm>

#include "base/fail.h"
#include "preview/gif.h"
#include "preview/html.h"
#include "preview/sheet.h"

namespace shatter {

OutputFiles preview_files(const std::string& stem, const Value& manifest, const OutputFiles& files,
                          std::span<const std::string> wanted, const PreviewOptions& options) {
  const auto wants = [&](std::string_view kind) { return std::ranges::count(wanted, kind) > 0; };
  if (!wants("html") && !wants("gif") && !wants("sheet")) return {};

  const Clip clip = load_clip(manifest, files);
  OutputFiles previews;
  if (clip.animation) {
    if (wants("html")) {
      previews.push_back({"html", stem + ".html",
                          viewer_page(stem, clip, *clip.animation, manifest, files, options)});
    }
    if (wants("gif")) {
      previews.push_back({"gif", stem + ".gif", draw_gif(clip, *clip.animation, options)});
    }
  } else if (wants("html") || wants("gif")) {
    fail(ErrorKind::request, "a fracture has no motion for html or gif to show; use --emit sheet");
  }
  if (wants("sheet")) {
    previews.push_back({"sheet", stem + ".sheet.png", to_png(draw_sheet(clip, options))});
  }
  return previews;
}

}  // namespace shatter
