// Draws bakes in Godot itself. It runs only if GODOT names a command that starts Godot 4 with a
// display, since Debian 12 has no such package.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";

import { bakeCrumbling, vaseLevels } from "../support/model.js";
import { countDifferences } from "../support/pictures.js";
import { once, run, scratch, sourceRoot, write } from "../support/programs.js";

const size = { width: 200, height: 150 };
const times = [0.1, 0.27, 0.6];

/** For each shot: its picture, and how many triangles were drawn. */
const shots = once(() => {
  const project = join(scratch, "godot_playback");
  const bakes = { vase: vaseLevels() };
  for (const encoding of ["keyed", "dense", "direct"]) {
    bakes[encoding] = bakeCrumbling(encoding, "--target", "godot");
  }
  for (const [name, bake] of Object.entries(bakes)) {
    cpSync(dirname(bake.path("glb")), join(project, name), {
      recursive: true,
      filter: (path) => !/\.(obj|mtl|meshopt\.glb)$/.test(path),
    });
  }
  const plan = { empty: {} };
  const from = [2.2, 2.2, 3.4];
  for (const time of times) {
    for (const name of ["keyed", "dense", "direct"]) {
      plan[`${name}_${time}`] = { stem: `${name}/crumbling`, from, set: { time } };
      if (name === "direct") continue;
      plan[`${name}_${time}_unpacked`] = { stem: `${name}/crumbling`, from, set: { time, unpack: true } };
    }
  }
  plan.near = { stem: "vase/vase", from: [0, 1, 3], set: {} };
  plan.far = { stem: "vase/vase", from: [0, 1, 2000], set: {} };
  write("godot_playback/project.godot", "");
  write("godot_playback/plan.json", JSON.stringify({ size, shots: plan }));
  cpSync(join(sourceRoot, "tests/engines/tools/godot_shots.gd"), join(project, "shots.gd"));

  run(process.env.GODOT, "--headless", "--path", project, "--import");
  const log = run(process.env.GODOT, "--path", project, "--audio-driver", "Dummy", "-s", "shots.gd");
  const facts = JSON.parse(log.match(/^\{.*\}$/m)[0]);
  for (const name of Object.keys(plan)) {
    Object.assign(facts[name], size, { rgba: readFileSync(join(project, `${name}.rgba`)) });
  }
  return facts;
});

function assertNearlySame(actual, expected) {
  const covered = countDifferences(expected, shots().empty);
  const wrong = countDifferences(actual, expected);
  assert.ok(covered > 300 && wrong <= 0.03 * covered, `${wrong} of ${covered} pixels differ`);
}

describe("Godot", { skip: !process.env.GODOT }, () => {
  it("plays a direct texture like a dense one", () => {
    for (const time of times) assertNearlySame(shots()[`direct_${time}`], shots()[`dense_${time}`]);
    assert.ok(countDifferences(shots()["direct_0.1"], shots()["direct_0.6"]) > 300);
  });

  it("unpacks keyed and dense textures", () => {
    for (const name of times.flatMap((time) => [`keyed_${time}`, `dense_${time}`])) {
      assert.deepEqual([shots()[name].unpacked, shots()[`${name}_unpacked`].unpacked], [false, true]);
      assertNearlySame(shots()[`${name}_unpacked`], shots()[name]);
    }
  });

  it("draws the main mesh nearby, and the lightest from afar", () => {
    assert.equal(shots().near.triangles, vaseLevels().manifest.triangle_count);
    assert.equal(shots().far.triangles, vaseLevels().manifest.lods[1].triangle_count);
  });
});
