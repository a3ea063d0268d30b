// Makes docs/images/studio.png again. Build first, and run `npm ci`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const inTree = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const studio = spawn(process.env["SHATTER"] ?? inTree("build/shatter"), [
  "studio",
  inTree("docs/images/studio.toml"),
  "--no-open",
]);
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
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(120_000);
await page.goto(`${address}#t=0.5`);
await page.click('[data-handle="force.0 centre"]');
await page.keyboard.press("+");
await page.click("#show-seeds");
await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
await page.hover('.row[data-key="force.0.speed"] .label');
await page.waitForSelector("#view:not([data-draft])");
await page.screenshot({ path: inTree("docs/images/studio.png") });
await browser.close();
process.exit(0);
