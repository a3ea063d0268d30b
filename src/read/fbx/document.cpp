#include "read/fbx/document.h"

#include <algorithm>

namespace shatter {
namespace {

/// The binary form spells it "crate\0\1Model", and the text form "Model::crate".
std::string own_name(std::string_view name) {
  const std::size_t end = name.find(std::string_view("\0\1", 2));
  const std::size_t colons = name.find("::");
  if (end == name.npos && colons != name.npos) name.remove_prefix(colons + 2);
  return decode_text(std::string(name.substr(0, end)));
}

const FbxRecord* property_in(const FbxRecord& owner, std::string_view name) {
  for (const FbxRecord& property : owner.child("Properties70").children) {
    if (property.text() == name) return &property;
  }
  return nullptr;
}

}  // namespace

FbxDocument::FbxDocument(std::string_view bytes, std::string_view path)
    : where_{path}, root_(parse_fbx_records(bytes, path)) {
  std::map<std::int64_t, std::size_t> by_id;
  for (const FbxRecord& record : root_.child("Objects").children) {
    by_id[record.integer()] = objects_.size();
    objects_.push_back({&record, record.integer(), own_name(record.text(1))});
  }
  for (const FbxRecord& link : root_.child("Connections").children) {
    const auto found = by_id.find(link.integer(1));
    if (found == by_id.end()) continue;
    links_[link.integer(2)].push_back({&objects_[found->second], link.text(3)});
  }
  for (const FbxRecord& definition : root_.child("Definitions").children) {
    defaults_[definition.text()] = &definition.child("PropertyTemplate");
  }
}

std::vector<FbxLink> FbxDocument::links_to(std::int64_t owner, std::string_view kind) const {
  const auto found = links_.find(owner);
  std::vector<FbxLink> links;
  if (found == links_.end()) return links;
  std::ranges::copy_if(found->second, std::back_inserter(links),
                       [&](const FbxLink& link) { return link.object->kind() == kind; });
  return links;
}

const FbxRecord* FbxDocument::property(const FbxObject& object, std::string_view name) const {
  if (const FbxRecord* own = property_in(*object.record, name)) return own;
  const auto usual = defaults_.find(object.kind());
  return usual == defaults_.end() ? nullptr : property_in(*usual->second, name);
}

double FbxDocument::number(const FbxObject& object, std::string_view name, double usual,
                           std::size_t k) const {
  const FbxRecord* found = property(object, name);
  return found != nullptr ? found->number(first_value + k, usual) : usual;
}

bool FbxDocument::is_from_blender() const {
  return root_.child("FBXHeaderExtension").child("Creator").text().starts_with("Blender");
}

}  // namespace shatter
