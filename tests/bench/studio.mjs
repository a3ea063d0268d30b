// Drags the first charge of a recipe in Chromium, edits it quickly many times, and prints what that cost.
//
//   SHATTER=build/shatter node tests/bench/studio.mjs RECIPE

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const DRAGS = 9;
const EDITS = 100;

/** Runs in the page before its own script, and counts what it holds on the GPU. */
function countGpuObjects() {
  const methods = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (WebGL2RenderingContext.prototype));
  const live = new Set();
  Object.assign(window, { live });
  for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Sampler"]) {
    const [create, remove] = [methods[`create${kind}`], methods[`delete${kind}`]];
    methods[`create${kind}`] = function () {
      const made = create.call(this);
      live.add(made);
      return made;
    };
    methods[`delete${kind}`] = function (/** @type {unknown} */ made) {
      live.delete(made);
      remove.call(this, made);
    };
  }
}

/** Runs in the page. Reading a pixel waits until the picture has been drawn. @returns {Promise<{total: number, drawing: number}>} */
function timeNextBake() {
  return new Promise((resolve) => {
    let released = 0;
    addEventListener("pointerup", () => (released = performance.now()), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      const issued = performance.now();
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      observer.disconnect();
      resolve({ total: (performance.now() - released) / 1000, drawing: (performance.now() - issued) / 1000 });
    });
    observer.observe(document.body, { attributeFilter: ["data-bake"] });
  });
}

const studio = spawn(process.env["SHATTER"] ?? "shatter", ["studio", process.argv[2], "--no-open", "--quiet"]);
process.on("exit", () => studio.kill());
const [address] = await once(createInterface(studio.stdout), "line");
const browser = await chromium.launch({
  executablePath: process.env["CHROMIUM"] ?? "/usr/bin/chromium",
  args: [
    "--use-angle=swiftshader",
    "--disable-gpu-compositing",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
  ],
});
const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
await page.addInitScript(countGpuObjects);
await page.goto(`${address}#t=0.5`);
await page.waitForSelector("body[data-bake]", { state: "attached" });
const ask = async (/** @type {string} */ path) => (await fetch(address.replace("/?", `${path}?`))).json();

const drags = [];
for (let drag = 0; drag < DRAGS; drag++) {
  const { x, y, width, height } = await page
    .locator('[data-handle="force.0 centre"]')
    .evaluate((grip) => grip.getBoundingClientRect().toJSON());
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + (drag % 2 ? -12 : 12), y + height / 2 - 5);
  await page.waitForTimeout(1500); // The hand comes to rest, and the picture of the drag is finished.
  const timing = page.evaluate(timeNextBake);
  await page.evaluate(() => {});
  await page.mouse.up();
  const { total, drawing } = await timing;
  const { simulate, encode } = (await ask("/bake")).motion.seconds;
  drags.push({ total, drawing, added: total - simulate - encode });
}

const device = await page.context().newCDPSession(page);
const speed = page.locator('.row[data-key="force.0.speed"] input');

/** Some edits come too soon for the bake before, and every tenth is waited for. */
async function editAndWeigh() {
  for (let edit = 1; edit <= EDITS; edit++) {
    await speed.evaluate(
      (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("change")),
      String(4 + (edit % 7) / 2),
    );
    if (edit % 10 > 0) continue;
    await page.waitForFunction(
      (line) => document.querySelector("textarea")?.value.includes(line),
      `speed = ${4 + (edit % 7) / 2}\n`,
    );
    await page.waitForSelector("#work", { state: "hidden" });
    await page.waitForSelector(`body[data-bake="${(await ask("/state")).bake}"]`, { state: "attached" });
  }
  await device.send("HeapProfiler.collectGarbage");
  return {
    program: Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${studio.pid}/status`, "utf8"))?.[1]) / 1024,
    page: (await device.send("Runtime.getHeapUsage")).usedSize / 2 ** 20,
    gpu: await page.evaluate("live.size"),
  };
}

const weights = [await editAndWeigh(), await editAndWeigh()];
await browser.close();
const report = {
  ...drags.sort((a, b) => a.added - b.added)[DRAGS >> 1],
  drags: DRAGS,
  program_megabytes: weights.map(({ program }) => program),
  page_megabytes: weights.map((weight) => weight.page),
  gpu_objects: weights.map(({ gpu }) => gpu),
};
console.log(JSON.stringify(report));
process.exit(0);
