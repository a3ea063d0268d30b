#include "preview/html.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/json.h"
#include "base/text.h"
#include "emit/dust.h"
#include "emit/engines/shader_port.h"
#include "encode/shader_source.h"
#include "geometry/srgb.h"
#include "preview/action.h"
#include "preview/page_finishes.h"
#include "preview/posing.h"

namespace shatter {

/// A file of shaders/viewer, embedded by the build.
std::string_view viewer_file(std::string_view path);

namespace {

/// As shaders/viewer/stage.js reads it.
struct PageVertex {
  Vec3f position;
  std::array<std::int8_t, 4> normal{};
  std::array<std::uint8_t, 4> color{};
  float u = 0;
  float shard = -1;
  Vec3f pivot;
  Vec2f uv, normal_uv;
};
static_assert(sizeof(PageVertex) == 56);

Value index_run(std::size_t first_triangle, std::size_t triangle_count) {
  return Value::table({{"first", 3 * first_triangle}, {"count", 3 * triangle_count}});
}

struct PageGeometry {
  std::vector<PageVertex> vertices;
  std::vector<Triangle> triangles;

  /// Returns the run of indices that draws it.
  Value add(const Scene& scene) {
    Value part = index_run(triangles.size(), scene.triangles.size());
    const Index first = count_of(vertices);
    for (const SceneVertex& vertex : scene.vertices) vertices.push_back(page_vertex(vertex));
    for (Triangle triangle : scene.triangles) {
      const auto at = [&](int k) { return to_double(scene.vertices[triangle[k]].position); };
      const Vec3f facing = to_float(normalized(double_area_vector(at(0), at(1), at(2))));
      for (Index& corner : std::span(triangles.emplace_back(triangle))) {
        SceneVertex vertex = scene.vertices[corner];
        corner += first;
        if (vertex.normal != Vec3f{}) continue;
        vertex.normal = facing;
        corner = count_of(vertices);
        vertices.push_back(page_vertex(vertex));
      }
    }
    return part;
  }

  static PageVertex page_vertex(const SceneVertex& vertex) {
    const auto unit = [](float x) { return static_cast<std::int8_t>(std::lround(127 * x)); };
    const auto level = [](float x) { return to_byte(linear_to_srgb(x)); };
    const auto& [position, normal, color, uv, finish] = vertex;
    return {position,
            {unit(normal.x), unit(normal.y), unit(normal.z)},
            {level(color.r), level(color.g), level(color.b), to_byte(color.a)}};
  }
};

template <typename Item>
std::string base64_of(const std::vector<Item>& items) {
  return to_base64({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

/// Quaternions keep to one side, so that the page can blend them number by number.
Value path_of(const ClipProp& prop) {
  Value path = Value::list();
  Quat before;
  for (const auto& [at, rotation] : prop.path) {
    before = dot(rotation, before) < 0 ? -rotation : rotation;
    Value pose = to_float(at);
    for (const double part : {before.x, before.y, before.z, before.w}) {
      pose.push_back(static_cast<float>(part));
    }
    path.push_back(std::move(pose));
  }
  return path;
}

void add_geometry(Value& bake, const Clip& clip, double floor_reach) {
  PageGeometry geometry;
  Scene model = clip.model;
  const auto kind_of = [&](const Triangle& triangle) {
    return std::pair{clip.roles[triangle[0]].u > 0, model.vertices[triangle[0]].finish};
  };
  std::ranges::stable_sort(model.triangles, {}, kind_of);
  geometry.add(model);
  bake["faces"] = Value::list();
  for (std::size_t first = 0, end = 0; first < model.triangles.size(); first = end) {
    const auto kind = kind_of(model.triangles[first]);
    while (end < model.triangles.size() && kind_of(model.triangles[end]) == kind) ++end;
    Value run = index_run(first, end - first);
    run["is_cut"] = kind.first;
    run["finish"] = kind.second == no_index ? -1 : std::int64_t{kind.second};
    bake["faces"].push_back(std::move(run));
  }
  for (std::size_t v = 0; v < clip.roles.size(); ++v) {
    geometry.vertices[v].uv = model.vertices[v].uv;
    geometry.vertices[v].normal_uv = clip.normal_uvs[v];
    geometry.vertices[v].u = clip.roles[v].u;
    geometry.vertices[v].shard = static_cast<float>(clip.roles[v].shard);
    geometry.vertices[v].pivot = to_float(clip.shards[clip.roles[v].shard].pivot);
  }
  bake["props"] = Value::list();
  for (const ClipProp& prop : clip.props) {
    Value part = geometry.add(prop.shape);
    part["first_frame"] = prop.first_frame;
    part["path"] = path_of(prop);
    bake["props"].push_back(std::move(part));
  }
  const double r = floor_reach;
  Scene floor;
  floor.add({{{-r, 0, -r}, {-r, 0, r}, {r, 0, r}, {r, 0, -r}}, {{0, 1, 2}, {0, 2, 3}}}, {});
  bake["floor"] = geometry.add(floor);
  bake["has_glass"] =
      std::ranges::any_of(geometry.vertices,
                          [](const PageVertex& vertex) { return vertex.color[3] < 255; }) ||
      std::ranges::any_of(*model.finishes, [](const Finish& finish) {
        return finish.material.alpha_mode == AlphaMode::blend;
      });
  add_page_finishes(bake, *model.finishes);
  bake["vertices"] = base64_of(geometry.vertices);
  bake["indices"] = base64_of(geometry.triangles);
}

Value page_figures(const Clip& clip, const Animation& animation, const Value& manifest,
                   std::size_t png_bytes) {
  const Image& image = animation.image;
  const auto kilobytes = [](std::size_t bytes) {
    return fmt::format("{:.0f} KB", std::ceil(static_cast<double>(bytes) / 1000));
  };
  return Value::list({
      Value::list({"Shards", std::to_string(clip.shards.size())}),
      Value::list({"Triangles", std::to_string(clip.model.triangles.size())}),
      Value::list({"Frames", fmt::format("{} at {} fps", animation.frame_count, animation.fps)}),
      Value::list({"Encoding", name_of(animation.encoding)}),
      Value::list({"Texture", fmt::format("{} by {}", image.width, image.height)}),
      Value::list({"PNG file", kilobytes(png_bytes)}),
      Value::list({"GPU memory", kilobytes(image.rgba.size())}),
      Value::list(
          {"Largest error", fmt::format("{:.3g} mm", 1000 * manifest.at("max_error").number())}),
  });
}

Value shaders_for(const Animation& animation) {
  const std::string start =
      fmt::format("{}\n{}\n", viewer_file("common.vert"), decoder_source(animation));
  return Value::table({
      {"solid_vertex", fmt::format("{}{}", start, viewer_file("solid.vert"))},
      {"solid_fragment",
       fmt::format("{}{}", viewer_file("finish.frag"), viewer_file("solid.frag"))},
      {"depth_fragment",
       fmt::format("{}{}", viewer_file("finish.frag"), viewer_file("depth.frag"))},
      {"dust_vertex", fmt::format("{}{}\n{}", start, dust_functions(), viewer_file("dust.vert"))},
      {"dust_fragment", viewer_file("dust.frag")},
  });
}

/// The viewer's modules as one. Each import is a single line, and no two modules share a name.
std::string viewer_script() {
  std::string script;
  for (const char* module :
       {"space.js", "webgl.js", "finishes.js", "orbit.js", "stage.js", "viewer.js"}) {
    for (std::string_view text = viewer_file(module); !text.empty();) {
      const std::string_view line = take_until(text, '\n');
      if (!line.starts_with("import ")) script.append(line).push_back('\n');
    }
  }
  return script;
}

}  // namespace

std::string viewer_page(const std::string& name, const Clip& clip, const Animation& animation,
                        const Value& manifest, const OutputFiles& files,
                        const PreviewOptions& options) {
  const ViewAngles angles = angles_for(clip, options);
  const Camera camera = camera_around(subject_throughout(clip, Player(animation)), angles, 4, 3);
  const double range = dot(camera.focus - camera.eye, camera.forward);
  constexpr double room_for_controls = 0.9;
  const std::string& png = find_file(files, "texture")->bytes;
  const OutputFile* dust = find_file(files, "dust_buffer");
  const Value* warnings = manifest.find("warnings");

  Value bake = Value::table({
      {"name", name},
      {"figures", page_figures(clip, animation, manifest, png.size())},
      {"warnings", warnings != nullptr ? Value(warnings->items()) : Value::list()},
      {"fps", animation.fps},
      {"frame_count", animation.frame_count},
      {"clips",
       manifest.find("clips") != nullptr ? Value(manifest.at("clips").items()) : Value::list()},
      {"size", clip.box.size()},
      {"base", Vec3{clip.box.centre().x, clip.box.min.y, clip.box.centre().z}},
      {"radius", camera.focus_radius},
      {"view",
       Value::table({{"target", camera.eye + camera.forward * range},
                     {"distance", range},
                     {"yaw", radians(angles.yaw)},
                     {"pitch", radians(angles.pitch)},
                     {"zoom", room_for_controls * 2 * camera.focal_length / camera.height}})},
      {"ground", clip.model.ground},
      {"shaders", shaders_for(animation)},
  });
  add_geometry(bake, clip, 30 * camera.focus_radius);
  bake["dust"] = dust != nullptr ? to_base64(dust->bytes) : "";
  bake["texture"] = to_base64(png);

  return fill_slots(viewer_file("page.html"),
                    {{"@BAKE@", to_json(bake)}, {"@SCRIPT@", viewer_script()}});
}

}  // namespace shatter
