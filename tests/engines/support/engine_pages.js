// Opens the scripts of the pages folder, with the engines' packages under their usual names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { openPage, savePicture } from "./browser.js";
import { toPng } from "./pictures.js";
import { once, scratch, sourceRoot, write } from "./programs.js";

function openScript(name, imports) {
  write(
    `${name}.html`,
    `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module" src="/pages/${name}.js"></script>`,
  );
  return openPage(`/scratch/${name}.html`);
}

/** Babylon.js is over a thousand modules, so those that are needed are served as one. */
function babylonImports() {
  const sources = ["shaders/engines/babylon.js", "tests/engines/pages/babylon.js"];
  const text = sources.map((path) => readFileSync(join(sourceRoot, path), "utf8")).join("");
  const lines = text.matchAll(/^import (\{.*\} from )?"(@babylonjs.*)";/gm);
  const needed = new Map(Array.from(lines, ([line, names, path]) => [line, { names, path }]));
  const contents = Array.from(needed, ([line, { names }]) =>
    names ? line.replace("import", "export") : line,
  );
  buildSync({
    stdin: { contents: contents.join("\n"), resolveDir: sourceRoot },
    bundle: true,
    format: "esm",
    outfile: join(scratch, "babylon_bundle.js"),
  });
  return Object.fromEntries(
    Array.from(needed.values(), ({ path }) => [path, "/scratch/babylon_bundle.js"]),
  );
}

const threeImports = {
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
};

const pages = {
  three: once(() => openScript("three", threeImports)),
  looks: once(() => openScript("looks", threeImports)),
  babylon: once(() => openScript("babylon", babylonImports())),
};

/** A picture of `scene`, as the script of that name in pages/ draws it. */
export async function draw(engine, name, scene) {
  const page = await pages[engine]();
  assert.deepEqual(page.faults.splice(0), []);
  // As JSON, since Playwright is slow to pass many small values.
  const drawn = page.evaluate((text) => window.draw(JSON.parse(text)), JSON.stringify(scene));
  // An engine waits for ever on a shader that does not compile.
  const result = await Promise.race([drawn, page.firstFault()]);
  assert.deepEqual(page.faults.splice(0), []);

  const picture = { ...result, rgba: Buffer.from(result.base64, "base64") };
  savePicture(`${engine}_${name}`, toPng(picture));
  return picture;
}
