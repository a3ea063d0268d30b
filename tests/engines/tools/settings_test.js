// The numbers that the Godot, Unity and Unreal files give for bounds, against the simulation.

import assert from "node:assert/strict";
import { it } from "node:test";

import { add, dense, distance, readObj, simulationOf, subtract } from "../support/model.js";
import { run, shatter, write } from "../support/programs.js";

const numbersIn = (text) => text.split(",").map(parseFloat);

/** The lowest and highest corner of the shards over some frames, after `convert`. */
function boundsOf(frames, convert) {
  const simulation = simulationOf(dense());
  const corners = readObj(dense().text("obj"));
  const shardOf = (corner) => Math.floor(corner.uv[1] * dense().manifest.shard_count);
  const points = frames.flatMap((frame) =>
    corners.map((c) => convert(simulation.place(frame, shardOf(c), c.position))),
  );
  return [Math.min, Math.max].map((pick) =>
    points.reduce((a, b) => a.map((value, i) => pick(value, b[i]))),
  );
}

function assertSnug([low, high], convert, slack) {
  const [min, max] = boundsOf(
    Array.from({ length: 90 }, (_, frame) => frame),
    convert,
  );
  assert.ok(
    distance(low, min) < slack && distance(high, max) < slack,
    `${[low, high]} against ${[min, max]}`,
  );
}

it("Godot's script has the bounds of the whole break", () => {
  const [, corner, extent] = dense()
    .text("godot_script")
    .match(/AABB\(Vector3\((.*?)\), Vector3\((.*?)\)/);
  assertSnug([numbersIn(corner), add(numbersIn(corner), numbersIn(extent))], (point) => point, 0.1);
});

it("Unity's include has them mirrored in X", () => {
  const [, centre, extent] = dense()
    .text("unity")
    .match(/Bounds\(new Vector3\((.*?)\), new Vector3\((.*?)\)/);
  const half = numbersIn(extent).map((side) => side / 2);
  assertSnug(
    [subtract(numbersIn(centre), half), add(numbersIn(centre), half)],
    ([x, y, z]) => [-x, y, z],
    0.1,
  );
});

it("Unreal's script extends the rest bounds to them, in centimetres with Z up", () => {
  const convert = ([x, y, z]) => [100 * x, 100 * z, 100 * y];
  const [low, high] = boundsOf([0], convert);
  const [, below, above] = dense()
    .text("unreal_script")
    .match(/BELOW = \((.*)\)\nABOVE = \((.*)\)/);
  assertSnug([subtract(low, numbersIn(below)), add(high, numbersIn(above))], convert, 10);
  run("/usr/bin/python3", "-m", "ast", dense().path("unreal_script"));
});

it("No shader or script of those engines holds a name", () => {
  const mesh =
    'mtllib named.mtl\nusemtl Zq*/"<\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
  write("named.mtl", 'newmtl Zq*/"<\nKd 1 0 0\n');
  const flags = ["--frames", 2, "--emit", "dust", "--target", "godot,unity,unreal"];
  const bake = shatter("bake", write('Zq"<\n*.obj', mesh), ...flags);
  const keys = Object.keys(bake.manifest.files).filter((key) =>
    /^(godot(?!_scene)|unity|unreal|dust_shader)/.test(key),
  );
  assert.equal(keys.length, 12);
  for (const key of keys) assert.ok(!bake.text(key).includes("Zq"), key);
});
