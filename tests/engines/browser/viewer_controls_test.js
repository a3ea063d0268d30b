// The page of --emit html by keyboard, by touch, on a phone and after a lost GPU, and the index that leads to it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openPage, savePicture, withoutShadows } from "../support/browser.js";
import { once, run, scratch, shatter, sourceRoot, write } from "../support/programs.js";

const program = process.env.SHATTER ?? join(sourceRoot, "build/shatter");
const phone = [
  { width: 340, height: 600 },
  { hasTouch: true, isMobile: true },
];
const recipe = write(
  "controls/cube.toml",
  `input = '${join(sourceRoot, "samples/cube.obj")}'
   fracture = [{ shards = 12 }]
   simulation = { frames = 60, fps = 30 }
   bonds = {}
   anchor = [{ sphere = { at = [0.5, 0, 0.5], radius = 0.1 } }]
   force = [{ type = "explosion", time = 0.1, speed = 4 }]`,
);
const bake = once(() => shatter("bake", recipe, "--emit", "html,dust,guides"));

async function openControls(viewport = { width: 560, height: 380 }, options = {}) {
  const page = await openPage(`${pathToFileURL(bake().path("html")).href}#t=0`, viewport, {
    ...options,
    prepare: withoutShadows,
  });
  await page.waitForSelector("body[data-ready]", { state: "attached" });
  return page;
}

const sharedPage = once(openControls);

/** One page serves several tests, since its shaders are slow to compile. */
async function freshControls() {
  const page = await sharedPage();
  await page.click("#reset");
  for (const [id, value] of Object.entries({
    time: 0,
    explode: 0,
    "by-shard": false,
    dust: true,
    guides: true,
    bonds: "",
  }))
    await set(page, id, value);
  return page;
}

const set = (page, id, value) =>
  page.locator(`#${id}`).evaluate((input, next) => {
    input[typeof next === "boolean" ? "checked" : "value"] = next;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }, value);

/** The canvas as text to compare, and the box that holds all that is not backdrop, in shares of its sides. */
const look = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const view = document.getElementById("view");
    const { width, height } = view;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(view, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const box = { left: 1, right: 0, top: 1, bottom: 0 };
    for (let at = 0; at < data.length; at += 4) {
      if (Math.hypot(data[at] - 109, data[at + 1] - 117, data[at + 2] - 129) < 14) continue;
      const [x, y] = [((at / 4) % width) / width, Math.floor(at / 4 / width) / height];
      Object.assign(box, {
        left: Math.min(box.left, x),
        right: Math.max(box.right, x),
        top: Math.min(box.top, y),
        bottom: Math.max(box.bottom, y),
      });
    }
    return { ...box, picture: view.toDataURL() };
  });

const isSame = async (page, before) => (await look(page)).picture === before.picture;
const showsFrame = (page, frame) =>
  page.waitForFunction((end) => document.getElementById("clock").value.endsWith(end), `frame ${frame}`);

test("arrows and Space still work after a click on any control", async () => {
  const page = await freshControls();
  let frame = 0;
  for (const control of ["#by-shard", "#explode", "#reset", "#name", "#speed"]) {
    await page.click(control);
    if (control === "#speed") await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowRight");
    await showsFrame(page, ++frame);
  }
  assert.equal(await page.inputValue("#speed"), "1");
  await page.click("#by-shard");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
  assert.equal(await page.isChecked("#by-shard"), false);
  await page.click("#play");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
  await page.keyboard.press("Home");

  // A control that is reached with Tab keeps its own keys.
  await page.focus("#explode");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await page.isChecked("#by-shard"), true);
  assert.equal(await page.textContent("#play"), "Play");
  assert.deepEqual(page.faults, []);
});

test("the keyboard moves and resets the camera, and the page says how", async () => {
  const page = await freshControls();
  const home = await look(page);
  for (const key of ["a", "d", "w", "s", "Shift+A", "Shift+W", "+", "-"]) {
    await page.keyboard.press(key);
    assert.ok(!(await isSame(page, home)), key);
    await page.keyboard.press("r");
    assert.ok(await isSame(page, home), key);
  }
  assert.match(await page.innerText("#camera"), /Drag to orbit/);
  await page.click("[popovertarget=camera-help]");
  assert.match(await page.innerText("#camera-help"), /W A S D/);
  await page.keyboard.press("Escape");
});

test("the address follows a pause, and the page follows the address", async () => {
  const page = await freshControls();
  await page.evaluate(() => (location.hash = "#t=1.5"));
  await showsFrame(page, 45);
  await page.click("#play");
  await page.waitForFunction(() => location.hash === "");
  await page.click("#play");
  await page.waitForFunction(() => location.hash.startsWith("#t="));
  const paused = await page.textContent("#clock");
  await page.reload();
  await page.waitForFunction((text) => document.getElementById("clock").value === text, paused);
});

test("on a phone nothing covers the model, and fingers pan and step", async () => {
  const page = await openControls(...phone);
  savePicture("viewer-phone", await page.screenshot());
  const [facts, view, controls] = await Promise.all(
    ["#facts", "#view", "#controls"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(facts.y + facts.height <= view.y + 0.5 && view.y + view.height <= controls.y + 0.5 && view.height > 350);
  assert.ok(controls.y + controls.height <= 600.5);
  assert.equal(await page.locator("#controls").evaluate((form) => form.scrollWidth), 340);

  const home = await look(page);
  const device = await page.context().newCDPSession(page);
  const touch = (type, x) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [200, 320].map((y, id) => ({ x, y, id })) : [] });
  await touch("touchStart", 150);
  for (const x of [160, 170, 180, 190]) await touch("touchMove", x);
  await touch("touchEnd");
  const moved = await look(page);
  assert.ok(
    Math.abs((moved.left + moved.right - home.left - home.right) / 2 - 40 / 340) < 0.03,
    "the model follows the fingers",
  );
  await page.tap("#reset");
  assert.ok(await isSame(page, home));
  await page.tap("#forward");
  await showsFrame(page, 1);
  await page.tap("#back");
  await showsFrame(page, 0);
  await page.close();
});

test("a lost GPU is explained, and the picture comes back with it", async () => {
  const page = await freshControls();
  await set(page, "time", 0.5);
  const before = await look(page);
  const gpu = await page.evaluateHandle(() =>
    document.getElementById("view").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await gpu.evaluate((extension) => extension.loseContext());
  assert.match(await page.locator("#fault:visible").textContent(), /GPU/);
  await gpu.evaluate((extension) => extension.restoreContext());
  await page.waitForFunction((picture) => document.getElementById("view").toDataURL() === picture, before.picture);
  assert.ok(await page.isHidden("#fault"));
  assert.deepEqual(page.faults, []);
});

test("explode keeps the shards and the dust in view", async () => {
  const page = await freshControls();
  await set(page, "explode", 1);
  const { left, right, top, bottom } = await look(page);
  assert.ok(left > 0.02 && top > 0.02 && right < 0.98 && bottom < 0.98 && right > left);
  await set(page, "time", 0.4);
  const dusty = await look(page);
  await set(page, "dust", false);
  assert.ok(!(await isSame(page, dusty)));
});

test("the page draws guides and bonds on request", async () => {
  const page = await freshControls();
  assert.deepEqual(await page.locator("#guide-lines text").allTextContents(), ["anchor.0", "force.0"]);
  await set(page, "guides", false);
  const pictures = new Set();
  for (const bonds of ["", "strength", "breaks"]) {
    await page.selectOption("#bonds", bonds);
    pictures.add((await look(page)).picture);
  }
  assert.equal(pictures.size, 3);
  assert.equal(await page.locator("#guide-lines *").count(), 0);
  assert.match(await page.innerText("#scale"), /^0\.1\d s/);
  assert.deepEqual(page.faults, []);
});

test("the page spells sizes as the terminal does", async () => {
  const table = run(program, "batch", recipe, "--emit", "html", "-o", "controls/sizes");
  const [png, error] = table.match(/[\d.]+ (bytes|KB|mm)/g);
  const page = await openPage(pathToFileURL(join(scratch, "controls/sizes/cube.html")).href);
  await page.waitForSelector("body[data-ready]", { state: "attached" });
  assert.match(await page.textContent("#figures"), new RegExp(`PNG file${png}GPU.*Largest error${error}$`));
  await page.close();
});

for (const [name, flags] of Object.entries({ "no picture": [], "a sheet of its own": ["--emit", "sheet"] })) {
  test(`the index fits a phone, and Tab and Enter play a bake that has ${name}`, async () => {
    const folder = `controls/index${flags.length}`;
    run(program, "batch", recipe, "--index", ...flags, "-o", folder);
    const page = await openPage(pathToFileURL(join(scratch, folder, "index.html")).href, ...phone);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    await page.keyboard.press("Tab");
    assert.ok(await page.evaluate(() => document.activeElement.matches("a:has(img)")));
    await page.keyboard.press("Enter");
    await page.waitForSelector("body[data-ready]", { state: "attached" });
    assert.deepEqual(page.faults, []);
    await page.close();
  });
}
