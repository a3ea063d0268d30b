#include "emit/manifest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "base/hash.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"

namespace shatter {
namespace {

Value index_or_null(Index index) { return index == no_index ? Value() : Value(index); }

/// Where objects were united, it is the one that has most of the shard's original surface.
Value object_name(const Fracture& fracture, const Shard& shard) {
  if (fracture.objects.size() > 1 || !fracture.objects.front().empty() || !fracture.solid) {
    return decode_text(fracture.objects[shard.object]);
  }
  const Mesh& source = fracture.solid->mesh;
  if (source.objects.size() == 1) return decode_text(source.objects.front());
  std::map<Index, double> areas;
  for (std::size_t t = 0; t < shard.piece.origins.size(); ++t) {
    const Origin origin = shard.piece.origins[t];
    if (origin.is_cut()) continue;
    areas[source.object(origin.source())] += length(shard.piece.surface.area_vector(t));
  }
  const auto most = std::ranges::max_element(areas, {}, [](const auto& own) { return own.second; });
  return most == areas.end() ? Value() : Value(decode_text(source.objects[most->first]));
}

/// Appends a form of `value` that is the same after a trip through JSON. Stored manifests depend on
/// it, so it must never change.
void append_canonical(std::string& out, const Value& value, std::string_view left_out = "") {
  if (value.is_numeric() && std::isfinite(value.number())) {
    const auto bits = std::bit_cast<std::uint64_t>(value.number() + 0.0);
    out += '#';
    for (int shift = 0; shift < 64; shift += 8) out += static_cast<char>(bits >> shift);
  } else if (value.is(Value::Kind::text)) {
    // Writing mends text that is not UTF-8.
    const std::string text = parse_json(to_json(value), "").text();
    out += fmt::format("\"{}:{}", text.size(), text);
  } else if (value.is(Value::Kind::list)) {
    out += '[';
    for (const Value& item : value.items()) append_canonical(out, item);
    out += ']';
  } else if (value.is(Value::Kind::table)) {
    std::vector<const Value::Member*> members;
    for (const Value::Member& member : value.members()) {
      if (member.first != left_out) members.push_back(&member);
    }
    std::ranges::sort(members, [](const auto* a, const auto* b) { return a->first < b->first; });
    out += '{';
    for (const Value::Member* member : members)
      append_canonical(out.append(member->first) += ':', member->second);
    out += '}';
  } else {
    out += !value.is(Value::Kind::boolean) ? 'n' : value.boolean() ? 't' : 'f';
  }
}

bool stays_in_folder(std::string_view name) {
  if (name.empty() || name.starts_with('/') || name.find('\0') != std::string_view::npos)
    return false;
  while (!name.empty()) {
    if (take_until(name, '/') == "..") return false;
  }
  return true;
}

}  // namespace

void add_shards(Value& manifest, const Fracture& fracture) {
  const bool has_levels = !fracture.chunks.empty();
  Value::List shards;
  shards.reserve(fracture.shards.size());
  for (const Shard& shard : fracture.shards) {
    const Part& part = fracture.parts[shard.part];
    Value& entry =
        shards.emplace_back(Value::table({{"pivot", shard.mass.centre},
                                          {"volume", shard.mass.volume},
                                          {"mass", shard.mass.volume * part.substance.density},
                                          {"object", object_name(fracture, shard)},
                                          {"part", index_or_null(part.number)}}));
    if (shard.chip) entry["chip"] = true;
    if (!has_levels) continue;
    entry["level"] = shard.level;
    entry["parent"] = index_or_null(shard.chunk);
  }
  manifest["shards"] = std::move(shards);

  Value::List bonds;
  bonds.reserve(fracture.bonds.size());
  for (const Bond& bond : fracture.bonds) {
    Value& entry = bonds.emplace_back(Value::table({{"shards", bond.shards}, {"area", bond.area}}));
    if (has_levels) entry["level"] = bond.level;
    if (bond.strength > 0) entry["strength"] = bond.strength;
  }
  manifest["bonds"] = std::move(bonds);

  for (const Chunk& chunk : fracture.chunks) {
    manifest["chunks"].push_back(
        Value::table({{"level", chunk.level}, {"parent", index_or_null(chunk.parent)}}));
  }
}

Value input_list(const std::vector<InputRecord>& inputs) {
  const auto name_in_manifest = [](const InputRecord& input) {
    return decode_text(base_name(input.path));
  };
  Value list = Value::list();
  std::vector<std::string> listed;
  for (const InputRecord& input : inputs) {
    if (!input.found()) continue;
    list.push_back(Value::table({{"name", name_in_manifest(input)}, {"hash", input.hash}}));
    listed.push_back(caseless(name_in_manifest(input)));
  }

  // A file that a model refers to is looked for in several places, and counts once.
  for (const InputRecord& input : inputs) {
    const std::string name = name_in_manifest(input);
    if (std::ranges::count(listed, caseless(name)) > 0) continue;
    list.push_back(Value::table({{"name", name}, {"hash", Value()}}));
    listed.push_back(caseless(name));
  }
  return list;
}

void list_files(Value& manifest, const OutputFiles& files) {
  std::vector<std::string> hashes(files.size());
  parallel_for(files.size(), [&](std::size_t i) { hashes[i] = hash_of(files[i].bytes); });
  for (std::size_t i = 0; i < files.size(); ++i) {
    manifest["files"][files[i].key] = files[i].name;
    manifest["hashes"][files[i].key] = std::move(hashes[i]);
  }
}

std::string checksum_of(const Value& manifest) {
  std::string canonical;
  append_canonical(canonical, manifest, "checksum");
  return hash_of(canonical);
}

std::string manifest_text(Value manifest) {
  manifest["checksum"] = checksum_of(manifest);
  return to_json(manifest);
}

Value parse_manifest(std::string_view text, const std::string& path) {
  const FileLine where{path};
  Value manifest = parse_json(text, path);
  const Value* version = manifest.find("format_version");
  const Value* files = manifest.find("files");
  if (version != nullptr && version->is_numeric() && version->number() > manifest_format_version) {
    where.fail("its format_version is {}, but this shatter reads up to {}; use a newer shatter",
               version->number(), manifest_format_version);
  }
  if (version == nullptr || *version != Value(manifest_format_version) || files == nullptr ||
      !files->is(Value::Kind::table)) {
    where.fail("not a manifest, which has format_version and files; give the NAME.json of a bake");
  }
  for (const auto& [key, name] : files->members()) {
    if (!name.is(Value::Kind::text) || !stays_in_folder(name.text())) {
      where.fail("the entry {} of files is not the name of a file beside it", excerpt(key));
    }
  }
  return manifest;
}

Value figures_of(const Value& manifest) {
  constexpr std::array<std::string_view, 9> left_out{"checksum",   "shards",      "bonds",
                                                     "chunks",     "projectiles", "colliders",
                                                     "stragglers", "hashes",      "recipe"};
  Value figures = Value::table();
  for (const auto& [key, value] : manifest.members()) {
    if (std::ranges::count(left_out, key) == 0) figures[key] = value;
  }
  return figures;
}

}  // namespace shatter
