#include "clips/animations.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/json.h"

namespace shatter::testing {
namespace {

template <typename Number>
std::string_view bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

}  // namespace

GltfScene::GltfScene(std::string_view nodes)
    : json_(parse_json(fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": {}, "meshes": [
          {{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}},
          {{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 2}}]}}]}})",
                                   nodes),
                       "scene")) {
  std::vector<float> positions;
  for (const Vec3& corner : wedge) {
    const auto [x, y, z] = to_float(corner);
    positions.insert(positions.end(), {x, y, z});
  }
  floats(positions, 3);
  const std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  for (const std::size_t count : {12, 3}) accessor(bytes_of(indices), 5125, count, "SCALAR");
}

std::size_t GltfScene::accessor(std::string_view bytes, int component, std::size_t count,
                                std::string_view type) {
  const std::size_t index = json_["accessors"].items().size();
  json_["bufferViews"].push_back(
      Value::table({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}}));
  json_["accessors"].push_back(Value::table(
      {{"bufferView", index}, {"componentType", component}, {"count", count}, {"type", type}}));
  buffer_ += bytes;
  return index;
}

std::size_t GltfScene::floats(const std::vector<float>& values, std::size_t width) {
  return accessor(bytes_of(values), 5126, values.size() / width,
                  width == 1 ? "SCALAR" : fmt::format("VEC{}", width));
}

void GltfScene::animate(std::string_view name, int node, std::string_view path,
                        const std::vector<float>& times, const std::vector<float>& values,
                        std::string_view interpolation) {
  const std::size_t width = path == "rotation" ? 4 : (path == "weights" ? 1 : 3);
  const Value sampler = Value::table({{"input", floats(times, 1)},
                                      {"output", floats(values, width)},
                                      {"interpolation", interpolation}});
  Value::List& animations = json_["animations"].items();
  if (animations.empty() || animations.back().at("name").text() != name)
    animations.push_back(Value::table({{"name", name}}));
  const std::size_t index = animations.back()["samplers"].items().size();
  animations.back()["samplers"].push_back(sampler);
  animations.back()["channels"].push_back(Value::table(
      {{"sampler", index}, {"target", Value::table({{"node", node}, {"path", path}})}}));
}

void GltfScene::skin(const std::array<float, 4>& weights) {
  std::vector<std::uint8_t> joints;
  std::vector<float> shares;
  for (const float weight : weights) {
    joints.insert(joints.end(), {0, 1, 0, 0});
    shares.insert(shares.end(), {1 - weight, weight, 0, 0});
  }
  const std::size_t joint_accessor = accessor(bytes_of(joints), 5121, 4, "VEC4");
  const std::size_t weight_accessor = floats(shares, 4);
  Value& attributes = json_["meshes"].items()[0]["primitives"].items()[0]["attributes"];
  attributes["JOINTS_0"] = joint_accessor;
  attributes["WEIGHTS_0"] = weight_accessor;
  json_["nodes"].items()[0]["skin"] = 0;
  json_["skins"].push_back(Value::table({{"joints", Value::list({1, 2})}}));
}

std::string GltfScene::text() const {
  Value json = json_;
  json["buffers"].push_back(
      Value::table({{"byteLength", buffer_.size()},
                    {"uri", "data:application/octet-stream;base64," + to_base64(buffer_)}}));
  return to_json(json);
}

SavedBake InFolder::made(const std::string& command, const std::string& input,
                         Arguments flags) const {
  flags.insert(flags.begin(), {command, input, "--emit", "transforms"});
  const Value report = report_of(flags, folder.path());
  return {folder.path("out"), report.at("name").text()};
}

SavedBake InFolder::baked(std::string_view mesh, std::string_view recipe, Arguments flags) const {
  const std::string text = fmt::format("input = '{}/{}'\n{}", source_path("samples"), mesh, recipe);
  return made("bake", folder.write("shot.toml", text), std::move(flags));
}

std::string InFolder::refusal(const Arguments& arguments, int exit_code) const {
  const auto before = contents_of(folder.path());
  const Finished finished = run_shatter(arguments, folder.path());
  EXPECT_EQ(finished.exit_code, exit_code) << finished.err;
  EXPECT_EQ(contents_of(folder.path()), before);
  return finished.err;
}

double gap_from(const SavedBake& bake, Index shard, int first, int last,
                const std::function<Vec3(const Vec3&, double)>& expected) {
  std::vector<GpuVertex> vertices;
  for (std::size_t v = 0; v < bake.vertices.size(); ++v) {
    if (bake.clip.roles[v].shard == shard) vertices.push_back(bake.vertices[v]);
  }
  const GpuPlayer gpu = bake.own_shader();
  const double fps = bake.animation.fps;
  double gap = vertices.empty() ? infinity : 0;
  for (int frame = first; frame <= last; ++frame) {
    const std::vector<GpuResult> played = gpu.play(vertices, frame / fps);
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      const Vec3 wanted = expected(to_double(vertices[v].position), (frame - first) / fps);
      const double off = distance(to_double(played[v].position), wanted);
      gap = off <= gap ? gap : (std::isfinite(off) ? off : infinity);
    }
  }
  return gap;
}

Pose pose_in(const SavedBake& bake, int frame, Index shard) {
  return bake.poses.at(std::size_t{bake.animation.shard_count} * frame + shard);
}

std::vector<ClipRange> clips_in(const Value& manifest) {
  std::vector<ClipRange> clips;
  for (const Value& clip : manifest.at("clips").items()) {
    clips.push_back({clip.at("name").text(), static_cast<int>(clip.at("first_frame").integer()),
                     static_cast<int>(clip.at("last_frame").integer()), clip.at("loop").boolean()});
  }
  return clips;
}

std::string warnings_in(const SavedBake& bake) {
  std::string text;
  for (const Value& warning : bake.manifest.at("warnings").items()) text += warning.text() + '\n';
  return text;
}

}  // namespace shatter::testing
