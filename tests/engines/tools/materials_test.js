import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { run, scratch, shatter, sourceRoot } from "../support/programs.js";

test("Blender opens a fracture's OBJ with every map of its source", () => {
  const source = join(sourceRoot, "tests/looks/cases/blender_tiled_pbr.obj");
  const obj = shatter("fracture", source, "--shards", 3).path("obj");
  const script = join(sourceRoot, "tests/engines/tools/blender_materials.py");
  const out = join(scratch, "materials.json");
  const flags = ["--background", "--factory-startup", "-noaudio", "--python-exit-code", 1];
  run("blender", ...flags, "--python", script, "--", obj, out);

  const inputs = JSON.parse(readFileSync(out, "utf8")).m;
  const names = ["Alpha", "Base Color", "Metallic", "Normal", "Roughness"];
  assert.deepEqual(Object.keys(inputs).sort(), names);
  for (const name of names) assert.equal(inputs[name].tiles, 4, name);
  assert.deepEqual(inputs.Normal.pixels, [160, 128, 250, 255]);
  // Blender lists the bottom row first.
  const channel = (name, k) => inputs[name].pixels.filter((_, i) => i % 4 === k);
  assert.deepEqual(channel("Roughness", 0), [128, 148, 128, 148]);
  assert.deepEqual(channel("Alpha", inputs.Alpha.output === "Alpha" ? 3 : 0), [255, 128, 255, 0]);
});
