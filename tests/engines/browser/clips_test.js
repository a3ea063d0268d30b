// Clips by name, in each engine and in the viewer, against the frames that the manifest gives them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openPage } from "../support/browser.js";
import { draw } from "../support/engine_pages.js";
import { clipMoments, staged } from "../support/model.js";
import { countDifferences } from "../support/pictures.js";

const view = { from: [5, 6, 9], to: [1, 0.6, 0.6] };
const picture = (engine, name, copies) =>
  draw(engine, name, {
    view,
    shadows: false,
    bake: { module: staged().url(engine), format: "glb", copies },
  });

for (const engine of ["three", "babylon"]) {
  test(`instances play different clips at different times in ${engine}`, async () => {
    const offset = (i) => [1.5 * i - 3, 0, 2 - i];
    const named = clipMoments().map(({ clip, seconds }, i) => ({ clip, seconds, offset: offset(i) }));
    const timed = (late) =>
      clipMoments().map(({ frame }, i) => ({ seconds: (frame + late) / 30, offset: offset(i) }));
    const actual = await picture(engine, "clips", named);
    assert.ok(countDifferences(actual, await picture(engine, "clips_expected", timed(0))) < 10);
    assert.ok(countDifferences(actual, await picture(engine, "clips_late", timed(1))) > 100);
    await assert.rejects(
      picture(engine, "clips_unknown", [{ clip: "nap", seconds: 0, offset: [0, 0, 0] }]),
      /no clip named "nap"/,
    );
  });
}

test("the viewer opens at a clip, and its menu plays another", async () => {
  const [, idle, rebuild] = staged().manifest.clips;
  const page = await openPage(`${pathToFileURL(staged().path("html")).href}#clip=rebuild&t=0.5`);
  const showsFrame = (frame) =>
    page.waitForFunction((end) => document.getElementById("clock").value.endsWith(end), `frame ${frame}`);
  await showsFrame(rebuild.first_frame + 15);
  await page.selectOption("#clip", idle.name);
  await showsFrame(idle.first_frame);
  assert.equal(Number(await page.getAttribute("#time", "max")), idle.last_frame / 30);
  assert.deepEqual(page.faults, []);
});
