// One headless Chromium for all the tests of a run, and a server for it on the loopback address.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { once, scratch, sourceRoot } from "./programs.js";

const flags = [
  "--use-angle=swiftshader",
  "--disable-gpu-compositing",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const served = {
  scratch,
  pages: join(sourceRoot, "tests/engines/pages"),
  node_modules: join(sourceRoot, "node_modules"),
};

function serve(request, response) {
  const [, top, ...rest] = normalize(decodeURIComponent(request.url.split("?")[0])).split("/");
  const types = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
  try {
    const body = readFileSync(join(served[top], ...rest));
    const type = types[extname(rest.at(-1))] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(body);
  } catch {
    response.writeHead(top === "favicon.ico" ? 204 : 404).end();
  }
}

function chromiumPath() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("Install chromium, or set CHROMIUM to its path.");
  return path;
}

const server = createServer(serve).unref();
const origin = once(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `http://127.0.0.1:${server.address().port}`;
});

let browser;
after(async () => {
  await (await browser)?.close();
  server.close();
});

/**
 * Opens a URL, or a path under /scratch/, /pages/ or /node_modules/, as a Playwright page.
 * Its `faults` collect uncaught errors, errors on the console, and requests to any other place,
 * which are refused. `firstFault()` resolves at the next of those. `prepare(page)` runs before it loads.
 */
export async function openPage(url, viewport = { width: 320, height: 240 }, { prepare, ...options } = {}) {
  browser ??= chromium.launch({ executablePath: chromiumPath(), args: flags });
  const base = await origin();
  const page = await (await browser).newPage({ viewport, ...options });
  page.faults = [];
  let wake;
  page.firstFault = () => new Promise((resolve) => (wake = resolve));
  const note = (fault) => {
    page.faults.push(fault);
    wake?.();
  };
  page.on("pageerror", (error) => note(error.message));
  page.on("console", (message) => message.type() === "error" && note(message.text()));
  await page.route(
    (target) =>
      /^https?:/.test(target.protocol) && target.origin !== base && target.origin !== new URL(url, base).origin,
    (route) => {
      note(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await prepare?.(page);
  await page.goto(new URL(url, base).href);
  return page;
}

/** For `prepare`. Shadows take long to compile and to draw with no GPU. */
export const withoutShadows = (page) =>
  page.addInitScript(() =>
    document.addEventListener("readystatechange", () => (document.getElementById("shadows").checked = false), {
      once: true,
    }),
  );

/** Keeps a PNG to look at, if PICTURES names a folder. */
export function savePicture(name, png) {
  if (!process.env.PICTURES) return;
  mkdirSync(process.env.PICTURES, { recursive: true });
  writeFileSync(join(process.env.PICTURES, `${name}.png`), png);
}
