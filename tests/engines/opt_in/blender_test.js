// The skinned GLB in the chroot's Blender 5.

import assert from "node:assert/strict";
import { it } from "node:test";

import { assertPlaysInBlender } from "../support/blender.js";
import { chroot } from "../support/godot.js";
import { run } from "../support/programs.js";

const blender = process.env.BLENDER ? [process.env.BLENDER] : [chroot, "blender"];

it("The skinned GLB plays in Blender 5 within the tolerance at every frame", () => {
  assert.ok(run(...blender, "--version").match(/^Blender (\d+)/m)[1] >= 5);
  assertPlaysInBlender(...blender);
});
