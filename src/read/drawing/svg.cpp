#include <algorithm>
#include <map>
#include <new>
#include <pugixml.hpp>
#include <span>

#include "base/left_out.h"
#include "base/paths.h"
#include "base/text.h"
#include "geometry/box.h"
#include "read/drawing/svg_path.h"
#include "read/drawing/svg_style.h"
#include "read/drawing/svg_transform.h"
#include "read/read_drawing.h"

namespace shatter {
namespace {

/// `use` can repeat an element without end.
constexpr int max_svg_depth = 100;
constexpr std::size_t max_svg_visits = 1'000'000;
constexpr std::size_t max_svg_selector_tests = 200'000'000;

/// What an element takes from those around it.
struct SvgContext {
  Vec2 viewport;  ///< What percentages are of.
  int depth = 0;
  bool is_visible = true;
  bool has_fill = true, has_stroke = false, names_stroke = false;
  bool fill_shows = true, stroke_shows = true, stroke_has_width = true;
};

struct SvgLine {
  Stroke points;
  bool is_filled_rectangle = false;  ///< With no stroke, so that it may be a background.
  bool is_bare = false;              ///< It has no fill, and nothing says what its stroke is.
};

std::string_view value_in(const SvgProperties& properties, std::string_view name) {
  const auto found = properties.find(name);
  return found == properties.end() ? std::string_view() : found->second;
}

bool is_zero(std::string_view text) { return svg_length(text, 1).value_or(1) <= 0; }

/// Whether a paint leaves a mark: it is not "none", or a colour with no opacity.
bool paints(std::string_view paint) {
  if (paint == "none" || paint == "transparent") return false;
  if (paint.starts_with('#')) {
    return !(paint.size() == 5 && paint.ends_with('0')) &&
           !(paint.size() == 9 && paint.ends_with("00"));
  }
  const bool has_alpha = std::ranges::count(paint, ',') == 3 || paint.find('/') != paint.npos;
  if (!has_alpha || !(paint.starts_with("rgb") || paint.starts_with("hsl"))) return true;
  std::string_view alpha = paint.substr(paint.find_last_of(",/") + 1);
  return !is_zero(take_until(alpha, ')'));
}

void inherit(SvgContext& context, const SvgProperties& own) {
  ++context.depth;
  for (const auto& [name, value] : own) {
    if (name == "visibility") context.is_visible = value != "hidden" && value != "collapse";
    if (name == "fill") context.has_fill = paints(value);
    if (name == "stroke") context.has_stroke = paints(value);
    if (name == "stroke") context.names_stroke = true;
    if (name == "fill-opacity") context.fill_shows = !is_zero(value);
    if (name == "stroke-opacity") context.stroke_shows = !is_zero(value);
    if (name == "stroke-width") context.stroke_has_width = !is_zero(value);
  }
}

/// Whether a viewer in English, with no extensions, would draw an element.
bool meets_conditions(const pugi::xml_node& node) {
  if (!node.attribute("requiredExtensions").empty()) return false;
  const pugi::xml_attribute languages = node.attribute("systemLanguage");
  for (std::string_view list = languages.value(); !list.empty();) {
    std::string_view tag = trimmed(take_until(list, ','));
    if (lower_case(take_until(tag, '-')) == "en") return true;
  }
  return languages.empty();
}

SvgBox box_around(std::span<const SvgLine> lines) {
  Box box;
  for (const SvgLine& line : lines) {
    for (const Vec2 point : line.points) box.add(Vec3{point.x, point.y});
  }
  if (lines.empty()) return {};
  return {{box.min.x, box.min.y}, {box.extent().x, box.extent().y}};
}

SvgBox view_box_of(const pugi::xml_node& node) {
  std::string_view list = node.attribute("viewBox").value();
  std::array<double, 4> values{};
  for (double& value : values) value = take_svg_number(list).value_or(0);
  return {{values[0], values[1]}, {values[2], values[3]}};
}

class SvgReader {
 public:
  SvgReader(std::string_view text, const std::string& path) : text_(text), path_(path) {}

  Drawing read(Warnings& warnings) && {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) {
      line_at(parsed.offset)
          .fail("this is not well-formed SVG ({}); export it again",
                lower_case(parsed.description()));
    }
    const pugi::xml_node root = document_.document_element();
    if (without_prefix(root.name()) != "svg") {
      line_of(root).fail("this is not SVG: its outermost element is {}", excerpt(root.name()));
    }
    std::string sheets;
    root.find_node([&](const pugi::xml_node& node) {
      if (const pugi::xml_attribute id = node.attribute("id")) by_id_.emplace(id.value(), node);
      if (without_prefix(node.name()) == "style") {
        for (const pugi::xml_node& part : node.children()) sheets += part.value();
      }
      return false;
    });
    styles_.add_sheet(sheets);
    page_ = view_box_of(root);
    if (!page_.has_area()) {
      page_ = {{},
               {svg_length(root.attribute("width").value(), 0).value_or(0),
                svg_length(root.attribute("height").value(), 0).value_or(0)}};
    }
    SvgContext context{page_.size};
    inherit(context, styles_.properties_of(root));
    for (const pugi::xml_node& child : root.children()) visit(child, context);
    drop_unseen_lines();
    if (lines_.empty()) {
      FileLine{path_}.fail("the drawing has no visible lines; draw the cracks as paths{}",
                           has_unread_ ? ", or convert its text and pictures to paths" : "");
    }
    if (has_unread_) {
      warnings.push_back(fmt::format(
          "{} has text or pictures, which cut nothing; convert them to paths", base_name(path_)));
    }
    if (has_clips_)
      note_left_out(warnings, path_, "its clip paths and masks, so all of each line cuts");
    if (styles_.has_unread_rules()) {
      note_left_out(warnings, path_, "the style rules that select by more than type, class and id");
    }
    return finish();
  }

 private:
  [[nodiscard]] FileLine line_at(std::ptrdiff_t offset) const {
    const std::string_view before = text_.substr(0, std::max<std::ptrdiff_t>(offset, 0));
    return {path_, 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'))};
  }
  [[nodiscard]] FileLine line_of(const pugi::xml_node& node) const {
    return line_at(node.offset_debug());
  }

  /// Nothing if it is missing or "auto".
  [[nodiscard]] std::optional<double> length_of(const pugi::xml_node& node, const char* name,
                                                double whole) const {
    const std::string_view text = trimmed(node.attribute(name).value());
    if (text.empty() || text == "auto") return std::nullopt;
    const std::optional<double> value = svg_length(text, whole);
    if (!value) line_of(node).fail("{} is {}, which is not a length", name, excerpt(text));
    return value;
  }

  [[nodiscard]] Vec2 pair_of(const pugi::xml_node& node, const char* x, const char* y,
                             Vec2 viewport, Vec2 usual = {}) const {
    return {length_of(node, x, viewport.x).value_or(usual.x),
            length_of(node, y, viewport.y).value_or(usual.y)};
  }

  /// Where one radius is missing, the other stands for it. If either is zero, both are.
  [[nodiscard]] Vec2 radii_of(const pugi::xml_node& node, Vec2 viewport) const {
    const Vec2 given = pair_of(node, "rx", "ry", viewport, {-1, -1});
    const Vec2 radii{given.x < 0 ? given.y : given.x, given.y < 0 ? given.x : given.y};
    return radii.x > 0 && radii.y > 0 ? radii : Vec2{};
  }

  static std::string rounded_rectangle(Vec2 low, Vec2 size, Vec2 radii) {
    if (size.x <= 0 || size.y <= 0) return "";
    const Vec2 r{std::clamp(radii.x, 0.0, size.x / 2), std::clamp(radii.y, 0.0, size.y / 2)};
    const Vec2 high = low + size;
    const std::string arc = fmt::format("A{} {} 0 0 1", r.x, r.y);
    return fmt::format(
        "M{5} {2} H{7} {0} {3} {6} V{8} {0} {7} {4} H{5} {0} {1} {8} V{6} {0} {5} {2}", arc, low.x,
        low.y, high.x, high.y, low.x + r.x, low.y + r.y, high.x - r.x, high.y - r.y);
  }

  /// Any shape as path data; empty for other elements.
  [[nodiscard]] std::string outline_of(const pugi::xml_node& node, std::string_view name,
                                       Vec2 viewport) const {
    if (name == "path") return node.attribute("d").value();
    if (name == "polyline" || name == "polygon") {
      const std::string_view points = trimmed(node.attribute("points").value());
      return points.empty() ? "" : fmt::format("M{}{}", points, name == "polygon" ? "z" : "");
    }
    if (name == "line") {
      const Vec2 from = pair_of(node, "x1", "y1", viewport);
      const Vec2 to = pair_of(node, "x2", "y2", viewport);
      return fmt::format("M{} {} {} {}", from.x, from.y, to.x, to.y);
    }
    if (name == "circle" || name == "ellipse") {
      const double radius = length_of(node, "r", length(viewport) / std::sqrt(2.0)).value_or(0);
      const Vec2 radii = name == "circle" ? Vec2{radius, radius} : radii_of(node, viewport);
      return rounded_rectangle(pair_of(node, "cx", "cy", viewport) - radii, radii * 2, radii);
    }
    if (name != "rect") return "";
    return rounded_rectangle(pair_of(node, "x", "y", viewport),
                             pair_of(node, "width", "height", viewport), radii_of(node, viewport));
  }

  [[noreturn]] void refuse_size(const pugi::xml_node& node) const {
    line_of(node).fail(
        "the drawing has too many lines (over {} points), or repeats itself without end; "
        "simplify it",
        max_drawing_points);
  }

  void add_shape(const pugi::xml_node& node, std::string_view name, const SvgContext& context) {
    const bool is_stroked = context.has_stroke && context.stroke_shows && context.stroke_has_width;
    const bool is_painted = is_stroked || (context.has_fill && context.fill_shows);
    if (!is_painted && context.names_stroke) return;
    const std::string data = outline_of(node, name, context.viewport);
    std::vector<Stroke> strokes;
    const std::string_view rest = add_svg_path(data, max_drawing_points - point_count_, strokes);
    if (!rest.empty()) line_of(node).fail("this {} cannot be read from {} on", name, excerpt(rest));
    for (Stroke& stroke : strokes) {
      if ((point_count_ += stroke.size()) > max_drawing_points) refuse_size(node);
      lines_.push_back({std::move(stroke), name == "rect" && !is_stroked, !is_painted});
    }
  }

  /// Takes the lines from `first` on out of the space of `node`.
  void move_lines(std::size_t first, const SvgTransform& transform, const pugi::xml_node& node) {
    for (SvgLine& line : std::span(lines_).subspan(first)) {
      for (Vec2& point : line.points) {
        point = transform(point);
        if (!(length(point) < 1e15)) {
          line_of(node).fail("this {} is absurdly large", without_prefix(node.name()));
        }
      }
    }
  }

  /// An element's transform about its origin. The lines from `first` on are its own.
  [[nodiscard]] SvgTransform transform_of(const pugi::xml_node& node, const SvgProperties& own,
                                          std::size_t first, Vec2 viewport) const {
    std::string text;
    for (const char* name : {"translate", "rotate", "scale"}) {
      const std::string_view value = value_in(own, name);
      if (!value.empty() && value != "none") text += fmt::format("{}({})", name, value);
    }
    if (value_in(own, "transform") != "none") text += value_in(own, "transform");
    if (text.empty()) return {};
    const std::string_view kind = value_in(own, "transform-box");
    const SvgBox box = kind.empty() || kind == "view-box"
                           ? SvgBox{{}, viewport}
                           : box_around(std::span(lines_).subspan(first));
    const std::optional<SvgTransform> transform = parse_svg_transform(text, box.size);
    if (!transform) line_of(node).fail("the transform {} cannot be read", excerpt(text));
    const std::string_view origin_text = value_in(own, "transform-origin");
    const std::optional<Vec2> origin = parse_svg_origin(origin_text, box);
    if (!origin) line_of(node).fail("the transform-origin {} cannot be read", excerpt(origin_text));
    return SvgTransform{.offset = *origin}.after(*transform).after({.offset = *origin * -1});
  }

  /// The children of an `svg` or a `symbol`, in its frame. A `use` of it may set the frame's size.
  void visit_viewport(const pugi::xml_node& node, const pugi::xml_node& use, SvgContext context) {
    const SvgBox view = view_box_of(node);
    const Vec2 around = context.viewport;
    const Vec2 whole = around.x > 0 && around.y > 0 ? around : view.size;
    const Vec2 frame =
        pair_of(use, "width", "height", whole, pair_of(node, "width", "height", whole, whole));
    if (whole.x > 0 && (frame.x <= 0 || frame.y <= 0)) return;
    context.viewport = view.has_area() ? view.size : frame;
    const std::size_t first = lines_.size();
    for (const pugi::xml_node& child : node.children()) visit(child, context);
    const SvgTransform fitted =
        view.has_area() ? fit_view_box(view, frame, node.attribute("preserveAspectRatio").value())
                        : SvgTransform{};
    move_lines(first, SvgTransform{.offset = pair_of(node, "x", "y", around)}.after(fitted), node);
  }

  /// Adds an element's lines, in the space of its parent. `use` is what repeats it, if anything.
  void visit(const pugi::xml_node& node, SvgContext context, const pugi::xml_node& use = {}) {
    if (context.depth > max_svg_depth || ++visits_ > max_svg_visits ||
        visits_ * styles_.size() > max_svg_selector_tests) {
      refuse_size(node);
    }
    if (node.type() != pugi::node_element || !meets_conditions(node)) return;
    const SvgProperties own = styles_.properties_of(node);
    if (value_in(own, "display") == "none" || is_zero(value_in(own, "opacity"))) return;
    inherit(context, own);

    const std::size_t first = lines_.size();
    const std::string_view name = without_prefix(node.name());
    if (name == "use") {
      visit(target_of(node), context, node);
      move_lines(first, {.offset = pair_of(node, "x", "y", context.viewport)}, node);
    } else if (name == "svg" || (name == "symbol" && !use.empty())) {
      visit_viewport(node, use, context);
    } else if (name == "g" || name == "a") {
      for (const pugi::xml_node& child : node.children()) visit(child, context);
    } else if (name == "switch") {
      const pugi::xml_node chosen = node.find_child([](const pugi::xml_node& child) {
        const std::string_view kind = without_prefix(child.name());
        return child.type() == pugi::node_element && kind != "title" && kind != "desc" &&
               kind != "metadata" && kind != "defs" && meets_conditions(child);
      });
      visit(chosen, context);
    } else if (context.is_visible) {
      has_unread_ = has_unread_ || name == "text" || name == "image";
      add_shape(node, name, context);
    }
    move_lines(first, transform_of(node, own, first, context.viewport), node);
    for (const char* limit : {"clip-path", "mask"}) {
      has_clips_ = has_clips_ || (lines_.size() > first && value_in(own, limit).starts_with("url"));
    }
  }

  /// Drops backgrounds. Lines that have no paint at all cut only if there are no others.
  void drop_unseen_lines() {
    std::erase_if(lines_, [&](SvgLine& line) {
      line.points.erase(std::unique(line.points.begin(), line.points.end()), line.points.end());
      if (line.points.size() < 2) return true;
      if (!line.is_filled_rectangle || !page_.has_area()) return false;
      constexpr double nearly_all = 0.999;  // A page in millimetres is rounded.
      const Vec2 size = box_around({&line, 1}).size;
      return size.x >= page_.size.x * nearly_all && size.y >= page_.size.y * nearly_all;
    });
    if (!std::ranges::all_of(lines_, &SvgLine::is_bare)) {
      std::erase_if(lines_, [](const SvgLine& line) { return line.is_bare; });
    }
  }

  [[nodiscard]] pugi::xml_node target_of(const pugi::xml_node& use) const {
    const std::string_view link = use.find_attribute([](const pugi::xml_attribute& attribute) {
                                       return without_prefix(attribute.name()) == "href";
                                     })
                                      .value();
    const auto found = link.starts_with('#') ? by_id_.find(link.substr(1)) : by_id_.end();
    if (found == by_id_.end()) line_of(use).fail("{} is not in this file", excerpt(link));
    return found->second;
  }

  Drawing finish() {
    if (!page_.has_area()) {
      // Without a page, take one that leaves the lines a margin.
      const SvgBox box = box_around(lines_);
      const double margin = std::max(box.size.x, box.size.y) / 20;
      page_ = {box.corner - Vec2{margin, margin}, box.size + Vec2{margin, margin} * 2};
    }
    std::vector<Stroke> strokes;
    for (SvgLine& line : lines_) {
      Stroke& stroke = strokes.emplace_back(std::move(line.points));
      for (Vec2& point : stroke) {
        point = {point.x - page_.corner.x, page_.corner.y + page_.size.y - point.y};
      }
    }
    if (!page_.has_area() || !(length(page_.size) + length(page_.corner) < 1e15)) {
      FileLine{path_}.fail(
          "the page is absurdly large or small; set a viewBox that fits the lines");
    }
    return {std::move(strokes), page_.size};
  }

  std::string_view text_;
  const std::string& path_;
  pugi::xml_document document_;
  std::map<std::string_view, pugi::xml_node> by_id_;
  SvgStyles styles_;
  SvgBox page_;
  std::vector<SvgLine> lines_;
  std::size_t point_count_ = 0, visits_ = 0;
  bool has_unread_ = false, has_clips_ = false;
};

}  // namespace

Drawing parse_svg(std::string_view text, const std::string& path, Warnings& warnings) {
  return SvgReader(text, path).read(warnings);
}

}  // namespace shatter
