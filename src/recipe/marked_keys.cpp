#include "recipe/marked_keys.h"

#include <algorithm>

#include "base/fail.h"
#include "recipe/key_value.h"

namespace shatter {
namespace {

Value marker_value(const Marker& marker, MarkedAs kind) {
  if (kind == MarkedAs::point) return marker.at;
  if (kind == MarkedAs::sphere) return Value::table({{"at", marker.at}, {"radius", marker.radius}});
  const Box bounds = bounds_of(marker.surface.positions);
  return Value::list({bounds.min, bounds.max});
}

bool is_marker_name(const Value& value) { return value.is(Value::Kind::text); }

}  // namespace

MarkedAs marked_as(const KeyFacts& key, std::string_view path) {
  if (key.name == "sphere" && key.type == KeyFacts::Type::table) return MarkedAs::sphere;
  if (key.type != KeyFacts::Type::number || key.lengths.empty() || key.lengths.back() != 3) {
    return MarkedAs::nothing;
  }
  if (key.name == "box") return MarkedAs::box;
  // The markers move with the model, so none can say where the model goes.
  const bool is_point = (key.name == "at" || key.name == "path") && path != "model.at";
  return is_point ? MarkedAs::point : MarkedAs::nothing;
}

Given with_markers_placed(const KeyFacts& key, const Given& given, const MarkerLookup& lookup) {
  const MarkedAs kind = marked_as(key, given.key());
  if (kind == MarkedAs::nothing || !lookup) return given;
  const auto placed = [&](const Value& name) {
    try {
      return marker_value(lookup(name.text()), kind);
    } catch (const Error& error) {
      given.refuse(fmt::format("{} must be {}, or the name of a marker, but {}", given.key(),
                               expectation(key), error.what()));
    }
  };

  Value value = given.value_for(key);
  if (is_marker_name(value)) return given.with_value(placed(value));
  if (!value.is(Value::Kind::list) || std::ranges::none_of(value.items(), is_marker_name) ||
      std::ranges::any_of(value.items(), &Value::is_numeric)) {
    return given;
  }
  // The command line gives a lone word as a list of one.
  if (value.items().size() == 1) return given.with_value(placed(value.items().front()));
  if (kind != MarkedAs::point) return given;
  for (Value& item : value.items()) {
    if (is_marker_name(item)) item = placed(item);
  }
  return given.with_value(std::move(value));
}

}  // namespace shatter
