#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "base/paths.h"
#include "base/text.h"
#include "geometry/box.h"
#include "read/drawing/svg_path.h"
#include "read/read_drawing.h"

namespace shatter {
namespace {

/// `use` can repeat an element without end.
constexpr int max_svg_depth = 100;
constexpr std::size_t max_svg_visits = 1'000'000;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

/// The value of a property, from the element's style or else from its attribute.
std::string_view svg_property(const pugi::xml_node& node, const char* name) {
  for (std::string_view style = node.attribute("style").value(); !style.empty();) {
    std::string_view declaration = take_until(style, ';');
    if (trimmed(take_until(declaration, ':')) == name) return trimmed(declaration);
  }
  return trimmed(node.attribute(name).value());
}

/// In user units, of which an inch has 96.
std::optional<double> svg_length(std::string_view text, double hundred_percent) {
  const std::optional<double> number = take_svg_number(text);
  const std::initializer_list<std::pair<std::string_view, double>> units{
      {"", 1},           {"px", 1},         {"in", 96}, {"pt", 96.0 / 72},
      {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"pc", 16}, {"%", hundred_percent / 100}};
  for (const auto& [unit, size] : units) {
    if (number && trimmed(text) == unit) return *number * size;
  }
  return std::nullopt;
}

struct SvgViewport {
  Vec2 corner, size;

  [[nodiscard]] bool has_area() const { return size.x > 0 && size.y > 0; }
};

SvgViewport view_box_of(const pugi::xml_node& node) {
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
    if (!parsed) {
      line_at(parsed.offset)
          .fail("this is not well-formed SVG ({}); export it again",
                lower_case(parsed.description()));
    }
    const pugi::xml_node root = document_.document_element();
    if (without_prefix(root.name()) != "svg") {
      line_of(root).fail("this is not SVG: its outermost element is {}", excerpt(root.name()));
    }
    root.find_node([&](const pugi::xml_node& node) {
      if (const pugi::xml_attribute id = node.attribute("id")) by_id_.emplace(id.value(), node);
      return false;
    });
    page_ = view_box_of(root);
    if (!page_.has_area()) {
      page_ = {{},
               {svg_length(root.attribute("width").value(), 0).value_or(0),
                svg_length(root.attribute("height").value(), 0).value_or(0)}};
    }
    for (const pugi::xml_node& child : root.children()) visit(child, {}, 0, true);
    if (strokes_.empty()) {
      FileLine{path_}.fail("the drawing has no visible lines; draw the cracks as paths{}",
                           has_unread_ ? ", or convert its text and pictures to paths" : "");
    }
    if (has_unread_) {
      warnings.push_back(fmt::format(
          "{} has text or pictures, which cut nothing; convert them to paths", base_name(path_)));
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

  [[nodiscard]] Vec2 pair_of(const pugi::xml_node& node, const char* x, const char* y) const {
    const auto read = [&](const char* name, double whole) {
      const std::string_view text = trimmed(node.attribute(name).value());
      const std::optional<double> value =
          text.empty() || text == "auto" ? 0 : svg_length(text, whole);
      if (!value) line_of(node).fail("{} is {}, which is not a length", name, excerpt(text));
      return *value;
    };
    return {read(x, page_.size.x), read(y, page_.size.y)};
  }

  /// Where one radius is missing, the other stands for it.
  [[nodiscard]] Vec2 radii_of(const pugi::xml_node& node) const {
    const Vec2 radii = pair_of(node, "rx", "ry");
    return {radii.x > 0 ? radii.x : radii.y, radii.y > 0 ? radii.y : radii.x};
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
  [[nodiscard]] std::string outline_of(const pugi::xml_node& node, std::string_view name) const {
    if (name == "path") return node.attribute("d").value();
    if (name == "polyline" || name == "polygon") {
      const std::string_view points = trimmed(node.attribute("points").value());
      return points.empty() ? "" : fmt::format("M{}{}", points, name == "polygon" ? "z" : "");
    }
    if (name == "line") {
      const Vec2 from = pair_of(node, "x1", "y1");
      const Vec2 to = pair_of(node, "x2", "y2");
      return fmt::format("M{} {} {} {}", from.x, from.y, to.x, to.y);
    }
    if (name == "circle" || name == "ellipse") {
      const Vec2 radii = name == "circle" ? pair_of(node, "r", "r") : radii_of(node);
      return rounded_rectangle(pair_of(node, "cx", "cy") - radii, radii * 2, radii);
    }
    if (name != "rect") return "";
    const Vec2 size = pair_of(node, "width", "height");
    const std::string_view stroke = svg_property(node, "stroke");
    const bool is_background = page_.has_area() && size.x >= page_.size.x &&
                               size.y >= page_.size.y && (stroke.empty() || stroke == "none");
    return is_background ? "" : rounded_rectangle(pair_of(node, "x", "y"), size, radii_of(node));
  }

  void add_shape(const pugi::xml_node& node, std::string_view name, const SvgTransform& transform) {
    const std::string data = outline_of(node, name);
    std::vector<Stroke> strokes;
    if (const std::string_view rest = add_svg_path(data, strokes); !rest.empty()) {
      line_of(node).fail("this {} cannot be read from {} on", name, excerpt(rest));
    }
    for (Stroke& stroke : strokes) {
      point_count_ += stroke.size();
      for (Vec2& point : stroke) {
        point = transform(point);
        if (!(length(point) < 1e15)) line_of(node).fail("this {} is absurdly large", name);
      }
      stroke.erase(std::unique(stroke.begin(), stroke.end()), stroke.end());
      if (stroke.size() > 1) strokes_.push_back(std::move(stroke));
    }
  }

  /// Centres the viewBox of `content`, if it has one, in the width and height of `frame`.
  [[nodiscard]] SvgTransform fitted(const pugi::xml_node& content,
                                    const pugi::xml_node& frame) const {
    const SvgViewport view = view_box_of(content);
    if (!view.has_area()) return {};
    Vec2 size = pair_of(frame, "width", "height");
    if (size.x <= 0 || size.y <= 0) size = page_.has_area() ? page_.size : view.size;
    const double scale = std::min(size.x / view.size.x, size.y / view.size.y);
    return {{scale, 0}, {0, scale}, size / 2 - (view.corner + view.size / 2) * scale};
  }

  void visit(const pugi::xml_node& node, SvgTransform transform, int depth, bool visible) {
    if (depth > max_svg_depth || ++visits_ > max_svg_visits || point_count_ > max_drawing_points) {
      line_of(node).fail(
          "the drawing has too many lines (over {} points), or repeats itself without end; "
          "simplify it",
          max_drawing_points);
    }
    if (node.type() != pugi::node_element || svg_property(node, "display") == "none") return;
    const std::string_view visibility = svg_property(node, "visibility");
    visible = visibility == "visible" || (visible && visibility != "hidden");
    const std::string_view own_text = node.attribute("transform").value();
    const std::optional<SvgTransform> own = parse_svg_transform(own_text);
    if (!own) line_of(node).fail("the transform {} cannot be read", excerpt(own_text));
    transform = transform.after(*own);

    const std::string_view name = without_prefix(node.name());
    pugi::xml_node group = node;
    if (name == "use" || name == "svg") {
      transform = transform.after({.offset = pair_of(node, "x", "y")});
      if (name == "use") group = target_of(node);
      if (name == "use" && without_prefix(group.name()) != "symbol") {
        return visit(group, transform, depth + 1, visible);
      }
      transform = transform.after(fitted(group, node));
    } else if (name != "g" && name != "a" && name != "switch") {
      has_unread_ = has_unread_ || (visible && (name == "text" || name == "image"));
      if (visible) add_shape(node, name, transform);
      return;
    }
    for (const pugi::xml_node& child : group.children())
      visit(child, transform, depth + 1, visible);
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
      Box box;
      for (const Stroke& stroke : strokes_) {
        for (const Vec2 point : stroke) box.add(Vec3{point.x, point.y});
      }
      box = box.padded(box.size() / 20);
      page_ = {{box.min.x, box.min.y}, {box.extent().x, box.extent().y}};
    }
    for (Stroke& stroke : strokes_) {
      for (Vec2& point : stroke) {
        point = {point.x - page_.corner.x, page_.corner.y + page_.size.y - point.y};
      }
    }
    if (!page_.has_area() || !(length(page_.size) + length(page_.corner) < 1e15)) {
      FileLine{path_}.fail(
          "the page is absurdly large or small; set a viewBox that fits the lines");
    }
    return {std::move(strokes_), page_.size};
  }

  std::string_view text_;
  const std::string& path_;
  pugi::xml_document document_;
  std::map<std::string_view, pugi::xml_node> by_id_;
  SvgViewport page_;
  std::vector<Stroke> strokes_;
  std::size_t point_count_ = 0, visits_ = 0;
  bool has_unread_ = false;
};

}  // namespace

Drawing parse_svg(std::string_view text, const std::string& path, Warnings& warnings) {
  return SvgReader(text, path).read(warnings);
}

}  // namespace shatter
