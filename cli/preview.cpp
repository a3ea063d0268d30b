#include <algorithm>
#include <memory>

#include "command.h"
#include "jobs/saved/preview_saved.h"
#include "outputs/table.h"
#include "platform/write_files.h"
#include "recipe/keys.h"
#include "scene/guides.h"

namespace shatter::cli {
namespace {

struct PreviewRequest {
  std::vector<std::string> kinds;
  PreviewOptions options;
};

void preview_flags(Keys& keys, PreviewRequest& request) {
  PreviewOptions& options = request.options;
  keys.choice("emit", request.kinds, output_choices(Producer::preview, AskedBy::emit),
              "What to make.")
      .by_default("all; for a fracture, sheet")
      .flag("--emit", "A,B");
  keys.add("width", options.width, "The width of the GIF, and of each picture on the sheet.")
      .unit("pixels")
      .range(32, 2048)
      .flag("--width", "N");
  keys.add("height", options.height, "Their height.")
      .unit("pixels")
      .range(32, 2048)
      .by_default("3/4 of the width")
      .flag("--height", "N");
  keys.add("yaw", options.yaw, "Where the camera stands, from +Z toward +X.")
      .unit("degrees")
      .range(-360, 360)
      .flag("--yaw", "ANGLE");
  keys.add("pitch", options.pitch, "How far above the horizon it stands.")
      .unit("degrees")
      .range(-90, 90)
      .flag("--pitch", "ANGLE");
  keys.add("target", options.target, "The point in the middle of the picture.")
      .unit("m")
      .range(-1e9, 1e9)
      .by_default("the middle of the action")
      .flag("--target", "X,Y,Z");
  keys.add("zoom", options.zoom, "How many times larger things are drawn.")
      .range(0.01, 100)
      .flag("--zoom", "FACTOR");
  Words guides(guide_kind_names.begin(), guide_kind_names.end());
  guides.insert(guides.end(), {"strength", "breaks"});
  keys.choice(
          "guides", options.guides, guides,
          "What to draw of a bake that has --emit guides, or none. The last two colour its bonds.")
      .by_default("all but the bonds")
      .flag("--guides", "A,B");
  keys.choice("color_by", options.colors, {"material", "shard"}, "What gives a face its colour.")
      .by_default("material; for a fracture, shard")
      .flag("--color-by", "WHAT");
  keys.add("times", options.times, "The moments on the sheet.")
      .unit("s")
      .at_least(0)
      .by_default("six, where most happens")
      .flag("--times", "T,T");
  keys.add("spread", options.spread, "How far the shards of a fracture are pulled apart.")
      .range(0, 10)
      .flag("--spread", "SHARE");
  keys.check([&] {
    const Words asked = options.guides.value_or(Words{});
    return std::ranges::count(asked, "strength") > 0 && std::ranges::count(asked, "breaks") > 0
               ? "--guides colours bonds by strength or by breaks, not both"
               : "";
  });
  keys.check([&] { return options.times.size() > 48 ? "a sheet holds at most 48 times" : ""; });
}

}  // namespace

Command preview_command() {
  const auto request = std::make_shared<PreviewRequest>();
  Command command;
  command.name = "preview";
  command.purpose = "Shows a bake as a web page, a GIF or a sheet of frames.";
  command.examples = {"shatter preview out/vase.json",
                      "shatter preview out/vase.json --emit sheet --times 0,0.2,1 --yaw 90",
                      "shatter preview out/vase.shards.json"};
  command.operand = "MANIFEST";
  command.operand_help = "The JSON file that bake or fracture wrote.";
  command.own_flags = [request](Keys& keys) { preview_flags(keys, *request); };
  command.run = [request](Invocation& call) {
    Outcome outcome;
    outcome.files = preview_saved(call.inputs, call.operands[0], request->kinds, request->options,
                                  call.warnings);
    outcome.report = Value::table();
    for (const OutputFile& file : outcome.files) {
      outcome.summary += "Wrote " + path_in(call.out, file.name) + "\n";
    }
    return outcome;
  };
  return command;
}

}  // namespace shatter::cli
