#include "preview/html.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/figures.h"
#include "base/json.h"
#include "base/text.h"
#include "emit/dust.h"
#include "emit/engines/shader_port.h"
#include "emit/guides.h"
#include "encode/shader_source.h"
#include "geometry/srgb.h"
#include "preview/action.h"
#include "preview/guide_lines.h"
#include "preview/page_finishes.h"
#include "preview/page_script.h"
#include "preview/posing.h"

namespace shatter {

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

void add_geometry(Value& bake, const Clip& clip) {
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

void add_page_props(Value& bake, const Clip& clip, double floor_reach) {
  PageGeometry geometry;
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
  bake["prop_vertices"] = base64_of(geometry.vertices);
  bake["prop_indices"] = base64_of(geometry.triangles);
}

Value page_figures(const Clip& clip, const Animation& animation, const Value& manifest,
                   std::size_t png_bytes) {
  const Image& image = animation.image;
  return Value::list({
      Value::list({"Shards", count_text(std::ssize(clip.shards))}),
      Value::list({"Triangles", count_text(std::ssize(clip.model.triangles))}),
      Value::list({"Frames", fmt::format("{} at {} fps", animation.frame_count, animation.fps)}),
      Value::list({"Encoding", name_of(animation.encoding)}),
      Value::list({"Texture", fmt::format("{} by {}", image.width, image.height)}),
      Value::list({"PNG file", bytes_text(static_cast<double>(png_bytes))}),
      Value::list({"GPU memory", bytes_text(static_cast<double>(image.rgba.size()))}),
      Value::list({"Largest error", length_text(manifest.at("max_error").number())}),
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
      {"bond_vertex", fmt::format("{}{}", start, viewer_file("bonds.vert"))},
      {"bond_fragment", viewer_file("bonds.frag")},
      {"dust_fragment", viewer_file("dust.frag")},
  });
}

/// As shaders/viewer/bonds.vert reads it.
struct PageBond {
  Vec3f from;
  float from_shard = 0;
  Vec3f to;
  float to_shard = 0;
  float by_strength = 0, by_break = 0, break_frame = 0;
};

Value page_guides(const Clip& clip, const Guides& guides, int fps, const PreviewOptions& options) {
  const BondShades strength = shades_by_strength(guides);
  const BondShades breaks = shades_by_break(guides, fps);
  std::vector<PageBond> bonds;
  for (const BondGuide& bond : guides.bonds) {
    const auto [a, b] = bond.shards;
    bonds.push_back({to_float(clip.shards[a].pivot), static_cast<float>(a),
                     to_float(clip.shards[b].pivot), static_cast<float>(b),
                     strength.shades[bonds.size()], breaks.shades[bonds.size()],
                     static_cast<float>(bond.break_frame)});
  }
  Guides shown{guides.shapes};
  std::erase_if(shown.shapes, [&](const Guide& guide) {
    return !wants_guide(options, guide_kind_names[static_cast<std::size_t>(guide.kind)]);
  });
  return Value::table({{"shapes", guides_value(shown).at("shapes")},
                       {"bonds", base64_of(bonds)},
                       {"bonds_by", wants_guide(options, "breaks")     ? "breaks"
                                    : wants_guide(options, "strength") ? "strength"
                                                                       : ""},
                       {"strength", Value::list({strength.first, strength.last})},
                       {"breaks", Value::list({breaks.first, breaks.last})}});
}

}  // namespace

Value page_model(const Clip& clip) {
  Value model =
      Value::table({{"size", clip.box.size()},
                    {"box", Value::list({clip.box.min, clip.box.max})},
                    {"base", Vec3{clip.box.centre().x, clip.box.min.y, clip.box.centre().z}}});
  add_geometry(model, clip);
  return model;
}

Value page_motion(const std::string& name, const Clip& clip, const Animation& animation,
                  const Value& manifest, const OutputFiles& files, const PreviewOptions& options) {
  const ViewAngles angles = angles_for(clip, options);
  const Camera camera =
      aimed(camera_around(subject_throughout(clip, Player(animation)), angles, 4, 3),
            options.target, options.zoom);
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
      {"radius", camera.focus_radius},
      {"view",
       Value::table({{"target", options.target.value_or(camera.eye + camera.forward * range)},
                     {"distance", range},
                     {"yaw", radians(angles.yaw)},
                     {"pitch", radians(angles.pitch)},
                     {"zoom", room_for_controls * 2 * camera.focal_length / camera.height}})},
      {"ground", clip.model.ground},
      {"shaders", shaders_for(animation)},
  });
  add_page_props(bake, clip, 30 * camera.focus_radius);
  bake["dust"] = dust != nullptr ? to_base64(dust->bytes) : "";
  bake["texture"] = to_base64(png);
  bake["guides"] = clip.guides ? page_guides(clip, *clip.guides, animation.fps, options) : Value();
  return bake;
}

std::string viewer_page(const std::string& name, const Clip& clip, const Animation& animation,
                        const Value& manifest, const OutputFiles& files,
                        const PreviewOptions& options) {
  Value bake = page_motion(name, clip, animation, manifest, files, options);
  Value model = page_model(clip);
  std::ranges::move(model.members(), std::back_inserter(bake.members()));
  return fill_slots(viewer_file("page.html"),
                    {{"@STYLE@", std::string(viewer_file("viewer.css"))},
                     {"@SCENE@", std::string(viewer_file("scene.html"))},
                     {"@CONTROLS@", std::string(viewer_file("controls.html"))},
                     {"@BAKE@", to_json(bake)},
                     {"@SCRIPT@", page_script(viewer_file, "page.js")}});
}

}  // namespace shatter
