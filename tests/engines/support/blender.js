// Plays the skinned GLB in Blender.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { bakeStep, distance, simulationOf } from "./model.js";
import { run, scratch, sourceRoot } from "./programs.js";

/** `command` starts Blender. */
export function assertPlaysInBlender(...command) {
  const tolerance = 0.002;
  const bake = bakeStep("--emit", "transforms,skinned", "--tolerance", tolerance);
  const { fps, frame_count: frameCount } = bake.manifest;
  const script = join(sourceRoot, "tests/engines/tools/blender_poses.py");
  const out = join(scratch, "blender.json");
  const flags = ["--background", "--factory-startup", "-noaudio", "--python-exit-code", 1];
  run(...command, ...flags, "--python", script, "--", bake.path("skinned"), out, fps, frameCount);

  const { vertices, frames } = JSON.parse(readFileSync(out, "utf8"));
  const simulation = simulationOf(bake);
  assert.equal(new Set(vertices.map(({ joint }) => joint)).size, bake.manifest.shard_count);
  const errors = frames.map((posed, frame) =>
    Math.max(
      ...vertices.map(({ rest, joint }, i) =>
        distance(posed[i], simulation.place(frame, Number(joint.split("_")[1]), rest)),
      ),
    ),
  );
  assert.equal(errors.length, frameCount);
  assert.ok(Math.max(...errors) <= tolerance, `off by ${Math.max(...errors)}`);
}
