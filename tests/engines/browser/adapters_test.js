// Each test draws a bake through an adapter, then the simulation's own poses as ordinary meshes in
// the same engine, and compares the pixels.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";

import { draw } from "../support/engine_pages.js";
import {
  add,
  bakeStep,
  classic,
  classicShare,
  dense,
  distance,
  hiddenCracks,
  keyed,
  posedParts,
  simulationOf,
  writeStep,
} from "../support/model.js";
import { countDifferences, countPixels, toPng } from "../support/pictures.js";
import { once, shatter, write } from "../support/programs.js";

const view = { from: [3.2, 3.6, 5.4], to: [1, 0.6, 0.6] };
const frame = 9;
const origin = [0, 0, 0];
const at = (when, offset = origin) => ({ offset, seconds: when / 30 });

/** At most `share` of the pixels that the model and its shadow cover may differ. */
async function assertAlike(engine, name, played, posed, share = 0.02) {
  const empty = await draw(engine, `${name}_empty`, { ...posed, parts: [] });
  const expected = await draw(engine, `${name}_expected`, posed);
  const actual = await draw(engine, name, { ...posed, parts: [], ...played });
  const covered = countDifferences(expected, empty);
  const wrong = countDifferences(actual, expected);
  assert.ok(covered > 1000, `only ${covered} pixels show the model`);
  assert.ok(wrong <= share * covered, `${wrong} of ${covered} pixels differ`);
  return { actual, covered };
}

const hostile = "a\"b'<c> `${d}` $& @DECODER@ *#%20?é";
const hostileBake = once(() => {
  const path = writeStep("hostile");
  for (const file of [path, path.replace(/obj$/, "mtl")]) {
    writeFileSync(file, readFileSync(file, "utf8").replace(" plain", ' */</script>`${e}`"\\n'));
  }
  const flags = ["--shards", 14, "--seed", 5, "--frames", 90, "--fps", 30, "--explode", 4];
  return shatter(
    "bake",
    path,
    ...flags,
    "--name",
    hostile,
    "--emit",
    "glb",
    "--target",
    "three,babylon",
  );
});

const colored = once(() => {
  const corners = ["0 0 0", "3 0 0", "0 2 0", "0 0 3"].map((corner) => `v ${corner} 0.8 0.4 0.1\n`);
  const path = write("orange.obj", `${corners.join("")}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n`);
  return shatter("bake", path, "--shards", 3, "--frames", 2, "--emit", "glb", "--target", "three");
});

const resized = once(() => {
  const bake = bakeStep("--target", "three,babylon");
  const rgba = Array.from({ length: 4 * 24 * 24 }, (_, i) => (i % 4 === 3 ? 255 : (i * 37) % 256));
  write(bake.url("texture").replace("/scratch/", ""), toPng({ width: 24, height: 24, rgba }));
  return bake;
});

function playbackTests(engine, adapter) {
  it("plays the GLB with its textures and shadows", async () => {
    const played = adapter(dense(), "glb", at(frame));
    const { actual, covered } = await assertAlike(engine, "glb", played, {
      view,
      parts: posedParts(frame),
    });

    const late = await draw(engine, "late", { view, parts: posedParts(frame + 1) });
    assert.ok(countDifferences(actual, late) > 0.2 * covered, "one frame too late must fail");
    const unshadowed = await draw(engine, "unshadowed", {
      view,
      parts: posedParts(frame),
      shadows: false,
    });
    assert.ok(countDifferences(actual, unshadowed) > 0.2 * covered, "a missing shadow must fail");
  });

  it("plays the OBJ from a keyed texture", async () => {
    const parts = posedParts(frame, { textured: false });
    await assertAlike(engine, "obj", adapter(keyed(), "obj", at(frame)), { view, parts });
  });

  it("gives each instance its own place and time", async () => {
    const copies = [
      [0, [-1.5, 0, 0.5]],
      [5, [1.6, 0, -1]],
      [80, [0, 0, 1]],
    ];
    const played = adapter(dense(), "glb", ...copies.map(([when, offset]) => at(when, offset)));
    const parts = copies.flatMap(([when, offset]) => posedParts(when, { offset }));
    await assertAlike(engine, "instances", played, { view, parts });
  });

  for (const format of ["glb", "obj"]) {
    it(`draws the debris of the ${format} while the rest pose is off screen`, async () => {
      const simulation = simulationOf(dense());
      const ends = dense().manifest.shards.map(({ pivot }, shard) =>
        simulation.place(89, shard, pivot),
      );
      const furthest = ends.reduce((a, b) => (distance(a, view.to) > distance(b, view.to) ? a : b));
      const above = { from: add(furthest, [0, 1, 0.1]), to: furthest };
      assert.ok(distance(furthest, view.to) > 2.5, "the model's own bounds must be out of view");

      const parts = posedParts(89, { textured: format === "glb" });
      await assertAlike(engine, `far_${format}`, adapter(dense(), format, at(89)), {
        view: above,
        parts,
        shadows: false,
      });
    });
  }
}

function unusualBakeTests(engine, adapter) {
  it("loads files and materials whose names look like code", async () => {
    for (const format of ["glb", "obj"]) {
      const parts = posedParts(frame, { textured: format === "glb" });
      await assertAlike(engine, `hostile_${format}`, adapter(hostileBake(), format, at(frame)), {
        view,
        parts,
        shadows: false,
      });
    }
  });

  it("hides the GLB's cut faces, and only those, before the break", async () => {
    const hidden = adapter(hiddenCracks(), "glb", at(0));
    await assertAlike(engine, "intact", hidden, { view, parts: posedParts(0), shadows: false });

    const inside = { view: { from: [1.6, 0.2, 0.55], to: [0.3, 0.3, 0.55] }, shadows: false };
    const outer = posedParts(0).filter(({ name }) => name !== "interior");
    const { actual } = await assertAlike(engine, "inside", hidden, { ...inside, parts: outer });
    const shown = await draw(engine, "inside_shown", { ...inside, parts: posedParts(0) });
    assert.ok(countDifferences(actual, shown) > 1000, "from inside, cut faces would show");
  });

  it("shows the intact model in magenta when the texture was replaced", async () => {
    const picture = await draw(engine, "damaged", {
      view,
      shadows: false,
      ...adapter(resized(), "obj", at(frame)),
    });
    assert.ok(countPixels(picture, (r, g, b) => r === 255 && g === 0 && b === 255) > 1000);
  });

  it("says so when the bake has no GLB", async () => {
    await assert.rejects(
      draw(engine, "none", { view, ...adapter(resized(), "glb", at(0)) }),
      /--emit glb/,
    );
  });

  it("plays a classic texture in the same page as a dense one", async () => {
    const played = adapter(classic(), "glb", at(frame));
    await assertAlike(
      engine,
      "classic",
      played,
      { view, parts: posedParts(frame), shadows: false },
      classicShare,
    );
  });
}

function threeOnly(adapter) {
  it("casts the shadows of a point light", async () => {
    const posed = { view, lamp: true, parts: posedParts(frame) };
    await assertAlike("three", "lamp", adapter(dense(), "glb", at(frame)), posed);
  });

  it("gives the OBJ the same vertex colours as the GLB", async () => {
    const picture = (format) =>
      draw("three", `colored_${format}`, {
        view,
        shadows: false,
        ...adapter(colored(), format, at(0)),
      });
    const [glb, obj] = [await picture("glb"), await picture("obj")];
    assert.ok(countPixels(glb, (r, g, b) => r > 1.3 * g && g > 1.3 * b) > 1000);
    assert.ok(countDifferences(obj, glb) < 20);
  });

  it("is not needed for the skinned GLB", async () => {
    const skin = { url: dense().url("skinned"), seconds: frame / 30 };
    await assertAlike("three", "skinned", { skin }, { view, parts: posedParts(frame) });
  });

  it("draws dust after the break, and none before it or long after", async () => {
    const dustPixels = async (when) => {
      const { bake } = adapter(dense(), "glb", at(when));
      const dusty = await draw("three", `dust_${when}`, { view, bake: { ...bake, dust: true } });
      return countDifferences(dusty, await draw("three", "clean", { view, bake }));
    };
    assert.equal(await dustPixels(0), 0);
    assert.ok((await dustPixels(frame)) > 1000);
    assert.equal(await dustPixels(150), 0);
  });
}

function babylonOnly(adapter) {
  it("plays the OBJ in a right-handed scene", async () => {
    const posed = {
      view,
      rightHanded: true,
      shadows: false,
      parts: posedParts(frame, { textured: false }),
    };
    await assertAlike("babylon", "right_handed", adapter(keyed(), "obj", at(frame)), posed);
  });

  for (const format of ["glb", "obj"]) {
    it(`writes a Node Material that plays the ${format}`, async () => {
      const graph = {
        url: classic().url("babylon_node_material"),
        mesh: classic().url(format),
        seconds: frame / 30,
      };
      const parts = posedParts(frame, { textured: false }).map((part) => ({
        ...part,
        color: [1, 1, 1],
      }));
      await assertAlike(
        "babylon",
        `graph_${format}`,
        { graph },
        { view, parts, shadows: false },
        classicShare,
      );
    });
  }
}

for (const [engine, ownTests] of Object.entries({ three: threeOnly, babylon: babylonOnly })) {
  const adapter = (bake, format, ...copies) => ({
    bake: { module: bake.url(engine), format, copies },
  });
  describe(`The ${engine} adapter`, () => {
    playbackTests(engine, adapter);
    unusualBakeTests(engine, adapter);
    ownTests(adapter);
  });
}
