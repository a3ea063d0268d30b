// The page of --emit html, opened from file:// and used as a person would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openPage, savePicture } from "../support/browser.js";
import { maps, writeRing } from "../support/assets.js";
import { bakeStep, readObj, simulationOf } from "../support/model.js";
import { countDifferences, countPixels, toPng } from "../support/pictures.js";
import { once, run, shatter, sourceRoot, write } from "../support/programs.js";

const viewport = { width: 400, height: 300 };
const bake = once(() => bakeStep("--encoding", "keyed", "--emit", "html,transforms,dust"));

async function openViewer(path) {
  const page = await openPage(`${pathToFileURL(path).href}#t=0`, viewport);
  await page.waitForSelector("body[data-ready], #fault:not([hidden])", { state: "attached" });
  assert.equal(await page.textContent("#fault"), "");
  // The picture fills the window, with the controls over it, so that its size is known.
  await page.addStyleTag({
    content: `#scene { position: fixed; inset: 0; z-index: -1 } #facts, #camera { display: none }
              body { pointer-events: none } body > * { pointer-events: auto }`,
  });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page;
}

const viewer = once(() => openViewer(bake().path("html")));

/** Sets controls by their ids, and returns the picture that follows. */
async function pictureWith(page, controls = {}) {
  const base64 = await page.evaluate(async (values) => {
    for (const [id, value] of Object.entries(values)) {
      const input = document.getElementById(id);
      input[typeof value === "boolean" ? "checked" : "value"] = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await new Promise(requestAnimationFrame);
    const view = document.getElementById("view");
    const context = new OffscreenCanvas(view.width, view.height).getContext("2d");
    context.drawImage(view, 0, 0);
    const bytes = context.getImageData(0, 0, view.width, view.height).data;
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }, controls);
  return { ...viewport, rgba: Buffer.from(base64, "base64") };
}

const plain = { time: 0, explode: 0, "by-shard": false, shadows: false, dust: false };

/** Which pixels the simulation's own triangles cover, from the page's first camera. */
function coverage(view, frame) {
  const { yaw, pitch, target, distance, zoom } = view;
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  const simulation = simulationOf(bake());
  const corners = readObj(bake().text("obj")).map(({ position, uv }) => {
    const shard = Math.floor(uv[1] * bake().manifest.shard_count);
    const [x, y, z] = simulation.place(frame, shard, position).map((value, k) => value - target[k]);
    const toward = sy * x + cy * z;
    const scale = (zoom * viewport.height) / 2 / (distance - cp * toward - sp * y);
    return [viewport.width / 2 + (cy * x - sy * z) * scale, viewport.height / 2 - (cp * y - sp * toward) * scale];
  });
  const covered = new Set();
  for (let k = 0; k < corners.length; k += 3) {
    const [a, b, c] = corners.slice(k, k + 3);
    const low = (axis) => Math.max(0, Math.floor(Math.min(a[axis], b[axis], c[axis])));
    const high = (axis, size) => Math.min(size, Math.max(a[axis], b[axis], c[axis]));
    for (let y = low(1); y < high(1, viewport.height); y++) {
      for (let x = low(0); x < high(0, viewport.width); x++) {
        const side = (p, q) => (q[0] - p[0]) * (y + 0.5 - p[1]) > (q[1] - p[1]) * (x + 0.5 - p[0]);
        if (side(a, b) === side(b, c) && side(b, c) === side(c, a)) covered.add(y * viewport.width + x);
      }
    }
  }
  return covered;
}

test("the viewer draws the shards where the simulation has them", async () => {
  const page = await viewer();
  const { view } = JSON.parse(await page.textContent("#bake"));
  for (const frame of [0, 12, 89]) {
    const picture = await pictureWith(page, { ...plain, time: frame / 30, "by-shard": true });
    const covered = coverage(view, frame);
    const counts = { both: 0, one: 0 };
    countPixels(picture, (r, g, b, at) => {
      const drawn = Math.hypot(r - picture.rgba[0], g - picture.rgba[1], b - picture.rgba[2]) > 14;
      const wanted = covered.has(at / 4);
      if (drawn || wanted) counts[drawn && wanted ? "both" : "one"]++;
    });
    // Anti-aliasing blurs the outline, so some pixels are in only one of the two.
    assert.ok(counts.both > 1000 && counts.one < 0.12 * counts.both, `${frame}: ${JSON.stringify(counts)}`);
  }
  assert.deepEqual(page.faults, []);
});

test("the viewer draws the intact model with next to no specks", async () => {
  const picture = await pictureWith(await viewer(), { ...plain, shadows: true });
  const row = 4 * viewport.width;
  // Lighter or darker than all four neighbours, unlike a pixel on a smoothed edge.
  const standsOut = (at, sign) => [-4, 4, -row, row].every((step) => sign * (picture.rgba[at + step] - picture.rgba[at]) > 10);
  const isSpeck = (r, g, b, at) => standsOut(at, 1) || standsOut(at, -1);
  savePicture("viewer-intact", toPng(picture));
  const specks = countPixels(picture, isSpeck);
  assert.ok(specks < 40, `${specks} specks`);
});

test("each control of the viewer changes the picture", async () => {
  const page = await viewer();
  const start = { ...plain, time: 0.3 };
  const before = await pictureWith(page, start);
  for (const change of [{ explode: 0.5 }, { "by-shard": true }, { shadows: true }, { dust: true }]) {
    const after = await pictureWith(page, { ...start, ...change });
    assert.ok(countDifferences(before, after) > 500, JSON.stringify(change));
  }
  savePicture("viewer", await page.screenshot());

  await pictureWith(page, start);
  await page.mouse.move(390, 20);
  await page.mouse.down();
  await page.mouse.move(300, 40);
  await page.mouse.up();
  assert.ok(countDifferences(before, await pictureWith(page)) > 500, "orbit");
  await page.mouse.dblclick(390, 20);
  assert.equal(countDifferences(before, await pictureWith(page)), 0);
  await page.mouse.wheel(0, -400);
  await pictureWith(page);
  assert.ok(countDifferences(before, await pictureWith(page)) > 500, "zoom");
  await page.mouse.dblclick(390, 20);
});

test("the viewer steps, plays and shows the bake's figures", async () => {
  const page = await viewer();
  await pictureWith(page, plain);
  await page.keyboard.press("ArrowRight");
  await pictureWith(page);
  assert.equal(await page.textContent("#clock"), "0.03 s, frame 1");
  await page.click("#play");
  await page.waitForFunction(() => Number(document.getElementById("time").value) > 0.2);
  await pictureWith(page, plain);
  assert.equal(await page.textContent("#play"), "Play");
  assert.match(await page.textContent("#figures"), new RegExp(`Shards${bake().manifest.shard_count}.*keyed`));
  assert.deepEqual(page.faults, []);
});

test("names and warnings stay plain text in the viewer", async () => {
  const small = bakeStep("--encoding", "classic");
  const text = `</script><b id="made">"it's" */ @SCRIPT@ <!--\nsecond line`;
  for (const key of ["obj", "mtl", "texture"]) write(`odd/${small.manifest.files[key]}`, small.bytes(key));
  const name = `<b id="made">'a' & @BAKE@`;
  const manifest = write(`odd/${name}.json`, JSON.stringify({ ...small.manifest, warnings: [text] }));
  run(process.env.SHATTER ?? `${sourceRoot}/build/shatter`, "preview", manifest, "--emit", "html", "-o", "odd");
  const page = await openViewer(manifest.replace(/json$/, "html"));
  assert.equal(await page.title(), name);
  assert.equal(await page.textContent("#warnings"), text);
  assert.equal(await page.$("#made"), null);
  assert.deepEqual(page.faults, []);
});

test("the page draws colour maps, cut-outs and normal maps", async () => {
  const picture = async (name, material) => {
    const flags = ["--shards", 4, "--frames", 2, "--emit", "html"];
    const page = await openViewer(shatter("bake", writeRing(name, material), ...flags).path("html"));
    const drawn = await pictureWith(page, plain);
    savePicture(`page_${name}`, toPng(drawn));
    assert.deepEqual(page.faults, []);
    await page.close();
    return drawn;
  };
  const painted = { pbrMetallicRoughness: { baseColorTexture: maps.color } };
  const white = await picture("white", {});
  const colored = await picture("colored", painted);
  const isVivid = (...rgb) => Math.max(...rgb.slice(0, 3)) > 2 * Math.min(...rgb.slice(0, 3));
  assert.equal(countPixels(white, isVivid), 0);
  assert.ok(countPixels(colored, isVivid) > 5000);
  assert.ok(countDifferences(colored, await picture("cut", { ...painted, alphaMode: "MASK" })) > 5000);
  assert.ok(countDifferences(white, await picture("bumpy", { normalTexture: maps.normal })) > 5000);
});
