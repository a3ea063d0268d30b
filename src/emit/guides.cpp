#include "emit/guides.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"

namespace shatter {
namespace {

Vec3 guide_point(const Value& list) {
  return {list.at(std::size_t{0}).number(), list.at(1).number(), list.at(2).number()};
}

Value guide_entry(const Guide& guide) {
  Value entry = Value::table({{"kind", guide_kind_names[static_cast<std::size_t>(guide.kind)]},
                              {"key", guide.key},
                              {"at", to_float(guide.at)},
                              {"lines", Value::list()}});
  for (const Polyline& line : guide.lines) {
    Value points = Value::list();
    for (const Vec3& point : line) points.push_back(to_float(point));
    entry["lines"].push_back(std::move(points));
  }
  for (const auto& [at, rotation] : guide.path) {
    Value pose = to_float(at);
    for (const double part : {rotation.x, rotation.y, rotation.z, rotation.w}) {
      pose.push_back(static_cast<float>(part));
    }
    entry["path"].push_back(std::move(pose));
  }
  return entry;
}

Guide guide_from(const Value& entry, const FileLine& where) {
  const std::string& kind = entry.at("kind").text();
  const auto* known = std::ranges::find(guide_kind_names, kind);
  if (known == guide_kind_names.end()) where.fail("no guide is of the kind {}", excerpt(kind));
  Guide guide{static_cast<GuideKind>(known - guide_kind_names.begin()), entry.at("key").text(),
              guide_point(entry.at("at"))};
  for (const Value& points : entry.at("lines").items()) {
    Polyline& line = guide.lines.emplace_back();
    for (const Value& point : points.items()) line.push_back(guide_point(point));
  }
  if (const Value* path = entry.find("path")) {
    for (const Value& pose : path->items()) {
      const auto part = [&](std::size_t k) { return pose.at(k).number(); };
      guide.path.push_back({guide_point(pose), {part(3), part(4), part(5), part(6)}});
    }
  }
  return guide;
}

}  // namespace

Value guides_value(const Guides& guides) {
  Value shapes = Value::list();
  for (const Guide& guide : guides.shapes) shapes.push_back(guide_entry(guide));
  Value bonds = Value::list();
  for (const auto& [shards, strength, break_frame] : guides.bonds) {
    bonds.push_back(Value::list({shards[0], shards[1], static_cast<float>(strength),
                                 break_frame < 0 ? Value() : Value(break_frame)}));
  }
  return Value::table(
      {{"format_version", 1}, {"shapes", std::move(shapes)}, {"bonds", std::move(bonds)}});
}

Guides parse_guides(std::string_view text, std::string_view name, std::size_t shard_count) {
  const FileLine where{name};
  const Value file = parse_json(decode_text(std::string(text)), name);
  if (file.at("format_version") != Value(1)) where.fail("its format_version is not 1");
  Guides guides;
  for (const Value& entry : file.at("shapes").items()) {
    guides.shapes.push_back(guide_from(entry, where));
  }
  for (const Value& entry : file.at("bonds").items()) {
    BondGuide& bond = guides.bonds.emplace_back();
    for (std::size_t side = 0; side < 2; ++side) {
      const auto shard = static_cast<std::size_t>(entry.at(side).integer());
      if (shard >= shard_count) where.fail("a bond is to a shard that the mesh lacks");
      bond.shards[side] = static_cast<Index>(shard);
    }
    bond.strength = entry.at(2).number();
    if (!entry.at(3).is_null()) bond.break_frame = static_cast<int>(entry.at(3).integer());
  }
  return guides;
}

}  // namespace shatter
