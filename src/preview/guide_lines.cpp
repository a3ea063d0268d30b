#include "preview/guide_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "preview/draw.h"

namespace shatter {
namespace {

/// In sRGB from 0 to 255, by GuideKind. The page has the same in shaders/viewer/viewer.css.
constexpr std::array<Vec3, 5> guide_colors{
    {{92, 200, 255}, {126, 231, 135}, {255, 138, 76}, {255, 216, 77}, {210, 168, 255}}};

/// As in shaders/viewer/bonds.vert: red through yellow to blue, and grey for below 0.
Vec3 bond_color(double shade) {
  constexpr Vec3 middle{255, 224, 89};
  if (shade < 0) return {51, 56, 66};
  return shade < 0.5 ? lerp({255, 64, 51}, middle, 2 * shade)
                     : lerp(middle, {51, 166, 255}, 2 * shade - 1);
}

std::string newtons_text(double newtons) {
  return newtons < 999.5     ? fmt::format("{:.3g} N", newtons)
         : newtons < 999'500 ? fmt::format("{:.3g} kN", newtons / 1e3)
                             : fmt::format("{:.3g} MN", newtons / 1e6);
}

/// Draws smooth lines of the scene on a picture.
class GuidePen {
 public:
  GuidePen(Image& picture, const Camera& camera) : picture_(&picture), camera_(&camera) {}

  void line(const Vec3& from, const Vec3& to, const Vec3& color) const {
    Vec3 a = seen(from);
    Vec3 b = seen(to);
    // Five planes bound what is seen; each is positive inside.
    const Vec2 slope = Vec2{1.0 * picture_->width, 1.0 * picture_->height} / camera_->focal_length;
    const auto inside = [&](const Vec3& p, std::size_t plane) {
      return std::array{p.z - camera_->focus_radius / 1000, slope.x * p.z - p.x,
                        slope.x * p.z + p.x, slope.y * p.z - p.y, slope.y * p.z + p.y}[plane];
    };
    for (std::size_t plane = 0; plane < 5; ++plane) {
      const double at_a = inside(a, plane);
      const double at_b = inside(b, plane);
      if (!(at_a >= 0) && !(at_b >= 0)) return;
      if (at_a < 0 || at_b < 0) (at_a < 0 ? a : b) = lerp(a, b, at_a / (at_a - at_b));
    }
    if (is_finite(a) && is_finite(b)) flat_line(on_picture(a), on_picture(b), color);
  }

  void flat_line(Vec2 a, Vec2 b, const Vec3& color) const {
    constexpr double half_width = 0.8;
    const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
    if (steep) a = {a.y, a.x}, b = {b.y, b.x};
    if (a.x > b.x) std::swap(a, b);
    const double rise = b.x > a.x ? (b.y - a.y) / (b.x - a.x) : 0;
    const double reach = half_width * std::hypot(1.0, rise) + 0.5;
    const double end = std::min<double>(b.x, steep ? picture_->height : picture_->width);
    for (int along = static_cast<int>(std::lround(std::max(a.x, 0.0))); along + 0.5 <= end;
         ++along) {
      const double middle = a.y + rise * (along + 0.5 - a.x);
      for (int across = static_cast<int>(middle - reach); across < middle + reach; ++across) {
        const double cover = std::clamp(reach - std::abs(across + 0.5 - middle), 0.0, 1.0);
        blend(steep ? across : along, steep ? along : across, color, cover);
      }
    }
  }

  void label(const Vec3& at, std::string_view text) const {
    const Vec3 point = seen(at);
    if (!(point.z > 0)) return;
    const auto [x, y] = on_picture(point);
    if (x >= 0 && y >= 0 && x < picture_->width && y < picture_->height) {
      draw_text(*picture_, text, static_cast<int>(x) + 6, static_cast<int>(y) - 14);
    }
  }

 private:
  [[nodiscard]] Vec3 seen(const Vec3& point) const {
    const Vec3 offset = point - camera_->eye;
    return {dot(offset, camera_->right), dot(offset, camera_->up), dot(offset, camera_->forward)};
  }

  [[nodiscard]] Vec2 on_picture(const Vec3& point) const {
    const double scale = camera_->focal_length / point.z;
    return {picture_->width / 2.0 + point.x * scale, picture_->height / 2.0 - point.y * scale};
  }

  void blend(int x, int y, const Vec3& color, double cover) const {
    if (x < 0 || y < 0 || x >= picture_->width || y >= picture_->height) return;
    std::uint8_t* pixel = picture_->pixel(x, y);
    for (std::size_t k = 0; k < 3; ++k) {
      pixel[k] = static_cast<std::uint8_t>(std::lround(std::lerp(1.0 * pixel[k], color[k], cover)));
    }
  }

  Image* picture_;
  const Camera* camera_;
};

void draw_bond_scale(Image& picture, const GuidePen& pen, const BondShades& scale) {
  constexpr int length = 120;
  const int y = picture.height - 12;
  for (int step = 0; step < length; ++step) {
    pen.flat_line({10.5 + step, y - 3.0}, {10.5 + step, y + 3.0}, bond_color(1.0 * step / length));
  }
  draw_text(picture, scale.first + " to " + scale.last, 10, y - 16);
}

}  // namespace

bool wants_guide(const PreviewOptions& options, std::string_view name) {
  if (options.guides) return std::ranges::count(*options.guides, name) > 0;
  return std::ranges::count(guide_kind_names, name) > 0;
}

BondShades shades_by_strength(const Guides& guides) {
  constexpr double least_newtons = 1e-12;
  if (guides.bonds.empty()) return {};
  std::vector<double> logs;
  for (const BondGuide& bond : guides.bonds) {
    logs.push_back(std::log(std::max(bond.strength, least_newtons)));
  }
  // Slivers of contact would stretch the scale, and leave the rest one colour.
  std::vector<double> sorted = logs;
  std::ranges::sort(sorted);
  const double low = sorted[sorted.size() / 20];
  const double high = sorted.back();
  BondShades scale{{}, newtons_text(std::exp(low)), newtons_text(std::exp(high))};
  for (const double log : logs) {
    const double shade = high - low > 1e-3 ? std::max(0.0, (log - low) / (high - low)) : 0.5;
    scale.shades.push_back(static_cast<float>(shade));
  }
  return scale;
}

BondShades shades_by_break(const Guides& guides, int fps) {
  std::vector<int> frames;
  for (const BondGuide& bond : guides.bonds) {
    if (bond.break_frame >= 0) frames.push_back(bond.break_frame);
  }
  const auto [first, last] =
      frames.empty() ? std::ranges::minmax_result<int>{0, 0} : std::ranges::minmax(frames);
  const auto seconds = [&](int frame) { return fmt::format("{:.2f} s", 1.0 * frame / fps); };
  BondShades scale{{}, seconds(first), seconds(last)};
  for (const BondGuide& bond : guides.bonds) {
    const double shade = 1.0 * (bond.break_frame - first) / std::max(1, last - first);
    scale.shades.push_back(bond.break_frame < 0 ? -1 : static_cast<float>(shade));
  }
  return scale;
}

void draw_guides(Image& picture, const Camera& camera, const Clip& clip,
                 std::span<const Vec3> pivots, double frame, const PreviewOptions& options) {
  if (!clip.guides) return;
  const Guides& guides = *clip.guides;
  const GuidePen pen(picture, camera);
  const bool by_break = wants_guide(options, "breaks") && clip.animation;
  if ((by_break || wants_guide(options, "strength")) && !guides.bonds.empty()) {
    const BondShades scale =
        by_break ? shades_by_break(guides, clip.animation->fps) : shades_by_strength(guides);
    for (std::size_t i = 0; i < guides.bonds.size(); ++i) {
      const auto& [shards, strength, break_frame] = guides.bonds[i];
      if (frame > 0 && break_frame >= 0 && frame >= break_frame) continue;
      pen.line(pivots[shards[0]], pivots[shards[1]], bond_color(scale.shades[i]));
    }
    draw_bond_scale(picture, pen, scale);
  }
  for (const Guide& guide : guides.shapes) {
    const auto kind = static_cast<std::size_t>(guide.kind);
    if (!wants_guide(options, guide_kind_names[kind])) continue;
    const Pose pose =
        guide.path.empty() ? Pose{guide.at} : ClipProp{.path = guide.path}.pose_at(frame);
    for (const Polyline& line : guide.lines) {
      for (std::size_t k = 1; k < line.size(); ++k) {
        pen.line(place(pose, guide.at, line[k - 1]), place(pose, guide.at, line[k]),
                 guide_colors[kind]);
      }
    }
    pen.label(pose.position, guide.key);
  }
}

}  // namespace shatter
