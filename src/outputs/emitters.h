#pragma once

#include "base/output_file.h"

namespace shatter {

class Emission;

// One for each row of the table, which names the files that they return.
[[nodiscard]] OutputFiles emit_merged_obj(Emission& emission);
[[nodiscard]] OutputFiles emit_lods(Emission& emission);
[[nodiscard]] OutputFiles emit_playback(Emission& emission);
[[nodiscard]] OutputFiles emit_transforms(Emission& emission);
[[nodiscard]] OutputFiles emit_events(Emission& emission);
[[nodiscard]] OutputFiles emit_guides(Emission& emission);
[[nodiscard]] OutputFiles emit_hulls(Emission& emission);
[[nodiscard]] OutputFiles emit_merged_glb(Emission& emission);
[[nodiscard]] OutputFiles emit_lod_glbs(Emission& emission);
[[nodiscard]] OutputFiles emit_compressed_glb(Emission& emission);
[[nodiscard]] OutputFiles emit_final_glb(Emission& emission);
[[nodiscard]] OutputFiles emit_skinned_glb(Emission& emission);
[[nodiscard]] OutputFiles emit_usd(Emission& emission);
[[nodiscard]] OutputFiles emit_dust(Emission& emission);
[[nodiscard]] OutputFiles emit_three(Emission& emission);
[[nodiscard]] OutputFiles emit_babylon(Emission& emission);
[[nodiscard]] OutputFiles emit_godot(Emission& emission);
[[nodiscard]] OutputFiles emit_unity(Emission& emission);
[[nodiscard]] OutputFiles emit_unreal(Emission& emission);
[[nodiscard]] OutputFiles emit_html(Emission& emission);
[[nodiscard]] OutputFiles emit_gif(Emission& emission);
[[nodiscard]] OutputFiles emit_sheet(Emission& emission);
[[nodiscard]] OutputFiles emit_shard_obj(Emission& emission);
[[nodiscard]] OutputFiles emit_shard_glb(Emission& emission);

}  // namespace shatter
