// three.js and Babylon.js. Names reach their modules only as JSON strings. `npm run types`
// makes the declarations in shaders/engines/types from the modules.

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "emit/dust.h"
#include "emit/engines/adapters.h"
#include "emit/engines/node_material.h"
#include "emit/engines/shader_port.h"

namespace shatter {
namespace {

Value rgb_value(const Color& color) { return Value::list({color.r, color.g, color.b}); }

/// The side of a cube as large as the box, but no less than a thin sheet deserves.
double girth_of(const Box& box) {
  const auto [x, y, z] = box.extent();
  return std::max(std::cbrt(x * y * z), box.size() / 4);
}

/// What shaders/engines/bake.d.ts declares as `bake`.
Value bake_value(const AdapterSource& source) {
  Value materials = Value::list();
  for (const Material& material : source.materials) {
    materials.push_back(Value::table({{"name", material.name},
                                      {"color", rgb_value(material.color)},
                                      {"opacity", material.color.a},
                                      {"metallic", material.metallic},
                                      {"roughness", material.roughness}}));
  }
  const auto name_of_file = [&](std::string_view key) {
    const OutputFile* file = find_file(source.files, key);
    return file != nullptr ? Value(file->name) : Value();
  };
  const Value files = Value::table({{"texture", name_of_file("texture")},
                                    {"obj", name_of_file("obj")},
                                    {"glb", name_of_file("glb")},
                                    {"meshopt", name_of_file("meshopt")},
                                    {"dust", name_of_file("dust_buffer")}});
  Value lods = Value::list();
  for (const AdapterLevel& level : source.lods) {
    lods.push_back(
        Value::table({{"obj", name_of_file(fmt::format("lod{}", lods.items().size() + 1))},
                      {"deviation", level.deviation},
                      {"materials", level.materials}}));
  }
  const Value bounds = Value::table({{"min", source.bounds.min}, {"max", source.bounds.max}});
  return Value::table({{"name", source.name},
                       {"files", files},
                       {"duration", source.duration()},
                       {"clips", clips_value(source.clips)},
                       {"bounds", bounds},
                       {"girth", girth_of(source.rest_bounds)},
                       {"ground", source.ground},
                       {"doubleSided", source.double_sided},
                       {"lookupSet", source.lookup_set},
                       {"materials", materials},
                       {"lods", lods},
                       {"dustColor", rgb_value(source.interior_color)},
                       {"decoderKey", hash_of(source.decoder())}});
}

/// Babylon.js breaks a shader's lines at each semicolon, even one in a comment.
std::string glsl_constant(std::string_view name, std::string_view glsl) {
  return fmt::format("\nconst {} = `\n{}`;\n", name, without_comments(glsl));
}

std::string module_constants(const AdapterSource& source) {
  const auto for_webgl = [](const std::string& decoder) {
    return decoder.empty() ? "" : fill_slots(engine_source("webgl.glsl"), {{"@DECODER@", decoder}});
  };
  return fmt::format("const bake = {};\n{}{}", trimmed(to_json(bake_value(source))),
                     glsl_constant("decoder", for_webgl(source.decoder())),
                     glsl_constant("unpackedDecoder", for_webgl(source.unpacked_decoder())));
}

/// shared.js without its heading, and with nothing exported.
std::string shared_code() {
  std::string_view rest = engine_source("shared.js");
  rest.remove_prefix(rest.find("\n\n"));
  std::string code;
  while (!rest.empty()) {
    std::string_view line = take_until(rest, '\n');
    if (line.starts_with("export ")) take_until(line, ' ');
    code.append(line) += '\n';
  }
  return code;
}

/// The engine's module, with `import_line` replaced by `constants`, and its declarations.
OutputFiles module_files(const std::string& engine, std::string_view import_line,
                         const std::string& constants) {
  constexpr std::string_view shared_import =
      R"(import { clipTime, distanceToBox, levelWithin, loadUnpacked } from "./shared.js";)";
  return {
      {.key = engine,
       .bytes = fill_slots(engine_source(engine + ".js"),
                           {{import_line, constants}, {shared_import, shared_code()}})},
      {.key = engine + "_types", .bytes = std::string(engine_source("types/" + engine + ".d.ts"))}};
}

}  // namespace

OutputFiles three_files(const AdapterSource& source) {
  return module_files(
      "three", R"(import { bake, decoder, dustFunctions, unpackedDecoder } from "./bake.js";)",
      module_constants(source) + glsl_constant("dustFunctions", dust_functions()));
}

OutputFiles babylon_files(const AdapterSource& source) {
  OutputFiles files =
      module_files("babylon", R"(import { bake, decoder, unpackedDecoder } from "./bake.js";)",
                   module_constants(source));
  if (source.animation.encoding == Encoding::classic) {
    files.push_back({.key = "babylon_node_material", .bytes = to_json(node_material(source))});
  }
  return files;
}

}  // namespace shatter
