#include "emit/engines/node_material.h"

#include "base/base64.h"
#include "base/text.h"
#include "emit/engines/shader_port.h"

namespace shatter {
namespace {

// Babylon.js's own numbers.
enum class NodeType { number = 1, vector2 = 4, vector3 = 8, color3 = 32, matrix = 128 };
enum class NodeMode { uniform = 0, attribute = 1 };
enum class NodeSystemValue { world = 1, view = 2, view_projection = 4, camera_position = 7 };

/// Feeds a block's `input` from the `output` of block `from`.
struct NodeWire {
  std::string_view input;
  int from = 0;
  std::string_view output = "output";
};

/// Blocks, each laid out under the one before it in its column. Adding one returns its id.
class NodeGraph {
 public:
  int block(int column, std::string_view type, std::string_view name,
            std::initializer_list<NodeWire> wires, Value fields = Value::table()) {
    const int id = static_cast<int>(blocks_.items().size()) + 1;
    fields["customType"] = "BABYLON." + std::string(type);
    fields["id"] = id;
    fields["name"] = name;
    fields["inputs"] = Value::list();
    for (const NodeWire& wire : wires) {
      fields["inputs"].push_back(Value::table({{"inputName", wire.input},
                                               {"targetBlockId", wire.from},
                                               {"targetConnectionName", wire.output}}));
    }
    blocks_.push_back(std::move(fields));
    int& top = column_heights_.at(column);
    locations_.push_back(Value::table({{"blockId", id}, {"x", 300 * column}, {"y", top}}));
    top += wires.size() == 0 ? 140 : 260;
    return id;
  }

  int attribute(std::string_view name, NodeType type) {
    return input(0, name, type, NodeMode::attribute, Value::table());
  }

  int system(int column, std::string_view name, NodeType type, NodeSystemValue which) {
    return input(column, name, type, NodeMode::uniform,
                 Value::table({{"systemValue", static_cast<int>(which)}}));
  }

  int slider(int column, std::string_view name, double value, double min, double max) {
    return input(column, name, NodeType::number, NodeMode::uniform,
                 Value::table({{"valueType", "number"},
                               {"value", value},
                               {"min", min},
                               {"max", max},
                               {"visibleInInspector", true}}));
  }

  int color(int column, std::string_view name, const Color& value) {
    return input(column, name, NodeType::color3, NodeMode::uniform,
                 Value::table({{"valueType", "BABYLON.Color3"},
                               {"value", Value::list({value.r, value.g, value.b})}}));
  }

  [[nodiscard]] Value finish(std::string_view name, Value outputs) const {
    return Value::table({{"customType", "BABYLON.NodeMaterial"},
                         {"name", name},
                         {"outputNodes", std::move(outputs)},
                         {"blocks", blocks_},
                         {"editorData", Value::table({{"locations", locations_}})}});
  }

 private:
  int input(int column, std::string_view name, NodeType type, NodeMode mode, Value fields) {
    fields["type"] = static_cast<int>(type);
    fields["mode"] = static_cast<int>(mode);
    fields["animationType"] = 0;
    return block(column, "InputBlock", name, {}, std::move(fields));
  }

  Value blocks_ = Value::list();
  Value locations_ = Value::list();
  std::array<int, 6> column_heights_{};
};

Value node_ports(std::initializer_list<std::pair<std::string_view, std::string_view>> ports) {
  Value list = Value::list();
  for (const auto& [name, type] : ports) {
    list.push_back(Value::table({{"name", name}, {"type", type}}));
  }
  return list;
}

Value decoder_block_options(const AdapterSource& source) {
  const std::string code = without_comments(
      fill_slots(engine_source("babylon_node.glsl"),
                 {{"@DECODER@", with_texture_parameter(source.decoder(), "highp sampler2D")}}));
  Value lines = Value::list();
  for (std::string_view rest = code; !rest.empty();) lines.push_back(take_until(rest, '\n'));
  const Value inputs = node_ports({{"animation", "sampler2D"},
                                   {"rest", "Vector3"},
                                   {"restNormal", "Vector3"},
                                   {"firstUv", "Vector2"},
                                   {"secondUv", "Vector2"},
                                   {"seconds", "Float"},
                                   {"objMirror", "Float"}});
  const Value outputs =
      node_ports({{"moved", "Vector3"}, {"turned", "Vector3"}, {"damaged", "Float"}});
  return Value::table({{"name", "Shatter"},
                       {"target", "Vertex"},
                       {"functionName", "shatterNode"},
                       {"inParameters", inputs},
                       {"outParameters", outputs},
                       {"code", lines}});
}

/// Babylon.js leaves undefined whatever a saved PBR block does not set.
Value shading_defaults() {
  return Value::table({{"alphaTestCutoff", 0.5},
                       {"useEnergyConservation", true},
                       {"useRadianceOcclusion", true},
                       {"useHorizonOcclusion", true},
                       {"debugMode", 0},
                       {"debugLimit", 0},
                       {"debugFactor", 1}});
}

/// Adds the decoder and all that feeds it.
int add_decoder_block(NodeGraph& graph, const AdapterSource& source) {
  const std::string url = "data:image/png;base64," + to_base64(to_png(source.animation.image));
  const Value texture = Value::table(
      {{"name", url}, {"url", url}, {"noMipmap", true}, {"invertY", true}, {"samplingMode", 1}});
  const int image =
      graph.block(0, "ImageSourceBlock", "animation", {}, Value::table({{"texture", texture}}));
  return graph.block(1, "CustomBlock", "Shatter",
                     {{"animation", image, "source"},
                      {"rest", graph.attribute("position", NodeType::vector3)},
                      {"restNormal", graph.attribute("normal", NodeType::vector3)},
                      {"firstUv", graph.attribute("uv", NodeType::vector2)},
                      {"secondUv", graph.attribute("uv2", NodeType::vector2)},
                      {"seconds", graph.slider(0, "seconds", 0, 0, source.duration())},
                      {"objMirror", graph.slider(0, "objMirror", -1, -1, 1)}},
                     Value::table({{"options", decoder_block_options(source)}}));
}

}  // namespace

Value node_material(const AdapterSource& source) {
  NodeGraph graph;
  const int decoder = add_decoder_block(graph, source);
  const int world = graph.system(1, "world", NodeType::matrix, NodeSystemValue::world);
  const int position = graph.block(2, "TransformBlock", "worldPos",
                                   {{"vector", decoder, "moved"}, {"transform", world}});
  const int normal = graph.block(2, "TransformBlock", "worldNormal",
                                 {{"vector", decoder, "turned"}, {"transform", world}},
                                 Value::table({{"complementW", 0}}));
  const int projection =
      graph.system(2, "viewProjection", NodeType::matrix, NodeSystemValue::view_projection);
  const int clip = graph.block(3, "TransformBlock", "clipPosition",
                               {{"vector", position}, {"transform", projection}});
  const int vertex = graph.block(4, "VertexOutputBlock", "vertexOutput", {{"vector", clip}});

  const Material& look = source.materials.front();
  const int color = graph.block(3, "LerpBlock", "colorOrWarning",
                                {{"left", graph.color(2, "baseColor", look.color)},
                                 {"right", graph.color(2, "damagedColor", {1, 0, 1})},
                                 {"gradient", decoder, "damaged"}});
  const int camera =
      graph.system(3, "cameraPosition", NodeType::vector3, NodeSystemValue::camera_position);
  const int shading =
      graph.block(4, "PBRMetallicRoughnessBlock", "shading",
                  {{"worldPosition", position},
                   {"worldNormal", normal},
                   {"view", graph.system(3, "view", NodeType::matrix, NodeSystemValue::view)},
                   {"cameraPosition", camera},
                   {"baseColor", color},
                   {"metallic", graph.slider(3, "metallic", look.metallic, 0, 1)},
                   {"roughness", graph.slider(3, "roughness", look.roughness, 0, 1)}},
                  shading_defaults());
  const int fragment =
      graph.block(5, "FragmentOutputBlock", "fragmentOutput", {{"rgb", shading, "lighting"}});
  return graph.finish(source.name, Value::list({vertex, fragment}));
}

}  // namespace shatter
