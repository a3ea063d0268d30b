// Imports bakes with Godot's editor, and compares their playback with shards posed on the CPU.
// RENDERERS may name some of forward_plus, mobile and gl_compatibility.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { maps, writeRing } from "../support/assets.js";
import { draw, factsFrom, godot, makeProject, project } from "../support/godot.js";
import * as model from "../support/model.js";
import { countDifferences } from "../support/pictures.js";
import { once, run, shatter, shatterProgram, sourceRoot, write } from "../support/programs.js";

const flags = ["--target", "godot", "--emit", "transforms,final"];
const frame = 9; // Every shard is in the air.

function bakeRing(name, material) {
  const motion = ["--shards", 8, "--frames", 8, "--fps", 30, "--explode", 2];
  return shatter("bake", writeRing(name, material), ...motion, ...flags);
}

const bakes = once(() => ({
  dense: model.dense(),
  keyed: model.keyed(),
  direct: model.direct(),
  classic: model.bakeStep("--encoding", "classic", "--set", "simulation.frames=10", ...flags),
  staged: model.staged(),
  vase: model.vaseLevels(),
  crumbling: model.bakeCrumbling("keyed", "--frames", 16, "--set", "shrink.time=0.4", ...flags),
  bent: model.bakeBent(...flags),
  "bent direct": model.bakeBent("--encoding", "direct", ...flags),
  window: shatter("bake", join(sourceRoot, "samples/presets/window.toml"), "--frames", 20, ...flags),
  maps: bakeRing("maps #1 é's", {
    pbrMetallicRoughness: {
      baseColorTexture: { ...maps.color, extensions: { KHR_texture_transform: { scale: [2, 1] } } },
      metallicFactor: 0.5,
      metallicRoughnessTexture: maps.data,
    },
    normalTexture: { ...maps.normal, scale: 2 },
    occlusionTexture: maps.data,
    emissiveTexture: maps.data,
    emissiveFactor: [0.4, 0.1, 0],
  }),
  cutout: bakeRing("cutout", {
    pbrMetallicRoughness: { baseColorTexture: maps.color },
    alphaMode: "MASK",
    doubleSided: true,
    extensions: { KHR_materials_unlit: {} },
  }),
  transmission: bakeRing("transmission", {
    pbrMetallicRoughness: { metallicFactor: 0 },
    extensions: { KHR_materials_transmission: { transmissionFactor: 0.8 } },
  }),
}));

const imported = once(() => {
  write(
    "godot project/extended.gd",
    `extends "res://dense/step.gd"
func _ready(): time = ${frame / 30}
func _process(_delta): pass`,
  );
  makeProject(bakes());
});

const file = (bake, key) => `res://${bake}/${bakes()[bake].manifest.files[key]}`;
const played = (bake, more) => ({ scene: file(bake, "godot_scene"), ...more });

function posed(bake, at, more, source = bakes()[bake]) {
  const { shards } = source.manifest;
  const rows = model.readCsv(source.text("transforms")).filter((row) => row.frame === at);
  const poses = rows.map((r, i) => [shards[i].pivot, [r.x, r.y, r.z], [r.qx, r.qy, r.qz, r.qw]]);
  return { scene: file(bake, "glb"), poses, ...more };
}

/** A camera that sees a bake's shards at a frame, and its ground. */
function viewOf(bake, at) {
  const { ground, bounds } = bakes()[bake].manifest;
  const places = posed(bake, at).poses.map((pose) => pose[1]);
  const middle = (axis) => places.map((p) => p[axis]).sort((a, b) => a - b)[places.length >> 1];
  const to = [0, 1, 2].map(middle);
  const reach = places.map((p) => model.distance(p, to)).sort((a, b) => a - b);
  const far = 1.4 * reach[Math.floor(0.8 * reach.length)];
  return { from: model.add(to, [0.3 * far, 0.5 * far, far]), to, ground: ground ?? bounds.min[1] };
}

/** By name: a view, what is played in it, and what that must look like. */
const cases = once(() => {
  const seek = frame / 30;
  const step = (...models) => [viewOf("dense", frame), models, [posed("dense", frame)]];
  const script = file("dense", "godot_script");
  const glb = { scene: file("dense", "glb") };

  // The last frame as a static mesh has the CPU's hidden cracks, scales, bends and rounding.
  const last = (bake, own, reference) => [
    viewOf(bake, bakes()[bake].manifest.frame_count - 1),
    [played(bake, { seek: 99, ...own })],
    [{ scene: file(bake, "final"), ...reference }],
  ];
  const clips = model.clipMoments().map(({ clip, seconds, frame: at }, i) => [
    `clip moment ${i}`,
    [viewOf("staged", at), [played("staged", { clip, seek: seconds })], [posed("staged", at)]],
  ]);
  const ring = (bake, reference) => [
    viewOf(bake, 7),
    [played(bake, { seek: 7 / 30 })],
    [posed(bake, 7, reference)],
  ];
  const unpack = { set: { unpack: true } };
  return {
    dense: step(played("dense", { seek })),
    keyed: step(played("keyed", { seek })),
    direct: step(played("direct", { seek })),
    classic: last("classic"),
    "unpacked dense": step(played("dense", { seek, ...unpack })),
    "the script on the GLB": step({ ...glb, script, set: { time: seek } }),
    "the script on the mesh": step({ ...glb, script, bare: true, seek }),
    "a script that extends ours": step({ ...glb, script: "res://extended.gd" }),
    "a duplicate": step(played("dense", { set: { time: seek }, duplicate: true })),
    "two instances": [
      viewOf("dense", frame),
      [played("dense", { seek }), played("dense", { seek: 3 / 30, at: [1, 0, -1] })],
      [posed("dense", frame), posed("dense", 3, { at: [1, 0, -1] })],
    ],
    ...Object.fromEntries(clips),
    "chunks that shrink": last("crumbling"),
    "unpacked chunks": last("crumbling", unpack),
    bending: last("bent"),
    "unpacked bending": last("bent", unpack),
    "direct bending": last("bent direct"),
    glass: last("window"),
    "every map": ring("maps"),
    "an unlit cutout": ring("cutout"),
    transmission: ring("transmission", { opacity: 0.4 }),
  };
});

function planOf(chosen) {
  const plan = {};
  for (const [name, [view, actual, expected]] of Object.entries(chosen)) {
    plan[name] = { ...view, models: actual };
    plan[`${name} expected`] = { ...view, models: expected };
    plan[`${name} empty`] = { ...view, models: [] };
  }
  return plan;
}

/** The share of the model's pixels, its shadow among them, in which `other` differs. */
function shareWrong(shots, name, other = name) {
  const covered = countDifferences(shots[`${name} expected`], shots[`${name} empty`]);
  assert.ok(covered > 1000, `only ${covered} pixels show ${name}`);
  return countDifferences(shots[other], shots[`${name} expected`]) / covered;
}

for (const renderer of (process.env.RENDERERS ?? "forward_plus mobile gl_compatibility").split(" ")) {
  const shots = once(() => {
    imported();
    const [view] = cases().dense;
    const vase = (far, more) => ({
      from: [0, 1, far],
      to: [0, 0, 0],
      models: [played("vase", more)],
    });
    const others = {
      late: { ...view, models: [played("dense", { seek: (frame + 1) / 30 })] },
      unshadowed: { ...planOf(cases())["clip moment 3"], shadows: false },
      "no vase": { ...vase(3), models: [] },
      near: vase(3),
      far: vase(2000),
      "far duplicate": vase(2000, { duplicate: true }),
    };
    return draw({ ...planOf(cases()), ...others }, renderer);
  });

  describe(`Godot with ${renderer}`, () => {
    for (const name of Object.keys(cases())) {
      it(`plays ${name}`, (test) => {
        const share = shareWrong(shots(), name);
        test.diagnostic(`${(100 * share).toFixed(2)}% of the pixels differ`);
        assert.ok(share < 0.02);
        assert.equal(Boolean(shots()[name].unpacked), name.startsWith("unpacked"));
      });
    }

    it("would fail one frame late, or without shadows", () => {
      assert.ok(shareWrong(shots(), "dense", "late") > 0.2);
      assert.ok(shareWrong(shots(), "clip moment 3", "unshadowed") > 0.1);
    });

    it("draws the main mesh nearby, and only the lightest from afar", () => {
      const { triangle_count: main, lods } = model.vaseLevels().manifest;
      const drawn = (name) => shots()[name].triangles - shots()["no vase"].triangles;
      const lightest = lods[1].triangle_count;
      assert.deepEqual(["near", "far", "far duplicate"].map(drawn), [main, lightest, lightest]);
    });
  });
}

describe("Godot's player", () => {
  const seen = once(() => {
    imported();
    return factsFrom("--headless", "--fixed-fps", 30, "--script", "godot_player.gd");
  });

  it("plays, pauses, seeks and says when it has finished", () => {
    const steps = { ...seen() };
    delete steps.needs;
    assert.deepEqual(steps, {
      waits: [0, 0],
      "plays after a delay": [10, 0],
      pauses: [10, 0],
      "goes on": [20, 0],
      "ends once": [90, 1],
      "starts again": [5, 1],
      loops: [40, 1],
      seeks: [75, 1],
      "is whole again": [0, 2],
      "runs backwards": [20, 2],
      "ends at the start": [0, 3],
    });
  });

  it("names all that it needs, so that an export finds it", () => {
    const endings = ["gd", "gdshader", "glb", "lod1.glb", "lod2.glb", "png"];
    assert.deepEqual(
      seen().needs.sort(),
      endings.map((ending) => `vase.${ending}`),
    );
  });

  it("previews in the editor, and sets nothing that would be saved", () => {
    imported();
    const shots = draw(planOf({ edited: cases().direct }), "gl_compatibility", "--editor");
    assert.ok(shareWrong(shots, "edited") < 0.02);
    assert.equal(shots.edited.overridden, false);
  });

  it("keeps the editor's settings through a new bake, and plays that", () => {
    imported();
    const folder = join(project, "direct");
    const settings = join(folder, "step.png.import");
    const edited = readFileSync(settings, "utf8").replace("quality=0.7", "quality=0.5");
    assert.match(edited, /uid="uid:[^]*quality=0.5/);
    writeFileSync(settings, edited);
    run(shatterProgram, "verify", join(folder, "step.json"));

    const again = ["--shards", 9, "--frames", 30, "--fps", 30, "--encoding", "direct", ...flags];
    run(shatterProgram, "bake", model.step(), ...again, "-o", folder);
    assert.equal(readFileSync(settings, "utf8"), edited);
    godot("--headless", "--import");
    const expected = posed("direct", 12, {}, shatter("bake", model.step(), ...again));
    const rebaked = [viewOf("dense", 12), [played("direct", { seek: 0.4 })], [expected]];
    assert.ok(shareWrong(draw(planOf({ rebaked }), "gl_compatibility"), "rebaked") < 0.02);
  });
});
