#include "base/text.h"
#include "fuzzing.h"
#include "read/animation/rig_pieces.h"

namespace {

using namespace shatter;

/// The first character chooses between glTF, FBX and a table of poses.
Rig rig_from(std::string_view bytes, Warnings& warnings) {
  const auto find = [](std::string_view, std::string_view) {
    return std::optional<ReferencedFile>();
  };
  const MeshSource source{"input", std::string(bytes), find, true};
  if (bytes.starts_with('{') || bytes.starts_with('g')) return read_gltf_rig(source, warnings);
  if (bytes.starts_with(';') || bytes.starts_with('K')) return read_fbx_rig(source, warnings);
  MeshFile pair = parse_obj(
      {"pair", "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 3 2 1\n", find}, warnings);
  return read_table_rig(std::move(pair), decode_text(source.bytes), "input", 60, false, warnings);
}

}  // namespace

// assimp does not free its tokens when it refuses a file, and to sift those out is very slow.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    Warnings warnings;
    const Rig rig = rig_from(bytes, warnings);
    for (const AnimatedPiece& piece : pieces_of(rig))
      fuzzing::require(piece.carrier.node < rig.node_names.size());
    std::vector<Affine> places(rig.node_names.size());
    for (Index i = 0; i < rig.animations.size(); ++i) {
      const TakeTimes& times = rig.animations[i].times;
      for (const double share : {0.0, 0.37, 1.0})
        rig.play({&i, 1})(std::lerp(times.start, times.end, share), places);
    }
  });
}
