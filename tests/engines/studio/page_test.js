// `shatter studio`, used as an artist would use it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openPage, savePicture, withoutShadows } from "../support/browser.js";
import { run, scratch, sourceRoot, write } from "../support/programs.js";
import { placeOf, pull, rebaked, startStudio, useTool } from "../support/studio.js";

/** An OBJ of named boxes, each from one corner to another. */
function blocks(boxes) {
  const faces = [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];
  const lines = Object.entries(boxes).flatMap(([name, ends], k) => [
    `o ${name}`,
    ...[0, 1, 2, 3, 4, 5, 6, 7].map(
      (corner) => `v ${[0, 1, 2].map((axis) => ends[(corner >> axis) & 1][axis]).join(" ")}`,
    ),
    ...faces.map((face) => `f ${face.map((corner) => corner + 8 * k).join(" ")}`),
  ]);
  return `${lines.join("\n")}\n`;
}

const slab = blocks({ Slab: [[-1, 0, -0.1], [1, 2, 0.1]] });
const written = `# A slab, by hand.
input = "slab.obj"   # The model.

[[force]]            # The charge.
type = "explosion"
at = [0, 1, 0.1]     # On its face.
radius = 0.6
speed = 4.0

[[fracture]]
shards = 12

[simulation]
frames = 40          # Short.
`;

/** Runs `use` with a studio that has opened the first of `files`, in a folder of their own. */
function studioTest(name, files, use, viewport = { width: 900, height: 560 }) {
  test(name, async () => {
    const folder = `studio/${name.replace(/\W+/g, "_")}`;
    const [input] = Object.entries(files).map(([file, content]) => write(`${folder}/${file}`, content));
    const studio = await startStudio(input, "-o", `${folder}/out`);
    const page = await openPage(`${studio.address}#t=0.2`, viewport, { prepare: withoutShadows });
    try {
      await page.waitForSelector("body[data-bake], #recipe-fault:visible", { state: "attached" });
      await use(page, { folder, studio, read: (file) => readFileSync(join(scratch, folder, file), "utf8") });
      assert.deepEqual(page.faults, []);
    } finally {
      await page.close();
      await studio.stop();
    }
  });
}

const recipeFiles = { "slab.toml": written, "slab.obj": slab };
const textOf = (page) => page.inputValue("#text");
const pictureOf = (page) => page.locator("#view:not([data-draft])").evaluate((view) => view.toDataURL());
const fieldOf = (page, key) => page.locator(`.row[data-key="${key}"] :is(input, select)`).first();
const openCard = (page, key) => page.click(`.card[data-key="${key}"] > header .opener`);
const numbersOf = (text, key) => JSON.parse(new RegExp(`^${key} = (\\[.*\\]|[\\d.]+)`, "m").exec(text)[1]);

async function type(page, key, value) {
  await fieldOf(page, key).fill(String(value));
  await page.keyboard.press("Enter");
}

async function save(page) {
  await page.keyboard.press("Control+s");
  await page.waitForSelector("#unsaved", { state: "hidden" });
}

studioTest("a drag bakes again at the same moment, and saves only its numbers", recipeFiles, async (page, { read }) => {
  const before = await pictureOf(page);
  const [x, y] = await placeOf(page, "force.0 centre");
  await pull(page, "force.0 centre", 30, -30);
  await rebaked(page, () => page.mouse.up());
  const [toX, toY] = await placeOf(page, "force.0 centre");
  assert.ok(Math.hypot(toX - x - 30, toY - y + 30) < 1.5, "the charge stays under the pointer");
  assert.equal(await page.textContent("#clock"), "0.20 s, frame 12");
  assert.notEqual(await pictureOf(page), before);
  assert.equal(read("slab.toml"), written);
  savePicture("studio", await page.screenshot());

  await save(page);
  const [across, up, out] = numbersOf(read("slab.toml"), "at");
  assert.ok(across > 0.1 && up > 1.1 && out === 0.1, "it slides over the surface");
  assert.equal(read("slab.toml"), written.replace("[0, 1, 0.1]", `[${across}, ${up}, 0.1]`));

  await rebaked(page, () => page.keyboard.press("Control+z"));
  assert.equal(await textOf(page), written);
  assert.ok((await pictureOf(page)) === before);
  await rebaked(page, () => page.click("#redo"));
  assert.equal(await textOf(page), read("slab.toml"));
  assert.ok(await page.isHidden("#unsaved"));
});

studioTest("handles resize a force and an anchor", recipeFiles, async (page) => {
  await page.mouse.click(...(await placeOf(page, "force.0 centre")));
  const [[x], [edge]] = [await placeOf(page, "force.0 centre"), await placeOf(page, "force.0 radius")];
  await pull(page, "force.0 radius", (edge - x) / 2, 0);
  await rebaked(page, () => page.mouse.up());
  assert.ok(Math.abs(numbersOf(await textOf(page), "radius") - 0.9) < 0.01);

  await rebaked(page, () => useTool(page, "anchor", 0.5, 0.3));
  const [low, high] = numbersOf(await textOf(page), "box");
  await pull(page, "anchor.0 face+x", 25, 0);
  await rebaked(page, () => page.mouse.up());
  const [newLow, newHigh] = numbersOf(await textOf(page), "box");
  assert.deepEqual([newLow, newHigh.slice(1)], [low, high.slice(1)]);
  assert.ok(newHigh[0] > high[0] + 0.1);

  const kept = await textOf(page);
  await pull(page, "anchor.0 centre", 40, 40);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await rebaked(page, () => page.keyboard.press("Delete"));
  assert.equal(await textOf(page), kept.slice(0, kept.indexOf("\n[[anchor]]")));
});

studioTest("a bad value is explained beside its key, and the last bake stays", recipeFiles, async (page) => {
  const before = await pictureOf(page);
  await openCard(page, "force.0");
  assert.match(await page.textContent('.row[data-key="force.0.speed"] .label'), /m\/s/);
  await type(page, "force.0.speed", "fast");
  assert.match(
    await page.locator('.row[data-key="force.0.speed"] .fault:visible').textContent(),
    /^force\.0\.speed must be a number/,
  );
  assert.ok((await pictureOf(page)) === before);
  await rebaked(page, () => type(page, "force.0.speed", "2,5"));
  assert.equal(await page.locator(".fault:visible, #recipe-fault:visible").count(), 0);
  assert.equal(await textOf(page), written.replace("4.0", "2.5"));

  await page.click("#tabs [value=text]");
  await page.fill("#text", `${written}oops`);
  assert.match(await page.locator("#recipe-fault:visible").textContent(), /line 15.*not valid TOML/);
  await rebaked(page, () => page.click("#undo-fault"));
  assert.equal(await textOf(page), written.replace("4.0", "2.5"));
});

studioTest("the panel follows the tables, and the figures follow the budget", recipeFiles, async (page) => {
  await page.click("#tabs [value=cracks]");
  await rebaked(page, () => fieldOf(page, "fracture.0.pattern").selectOption("radial"));
  await page.fill("#search", "run out from");
  await rebaked(page, () => type(page, "fracture.0.rays", 5));
  await page.fill("#search", "");
  await rebaked(page, () => fieldOf(page, "fracture.0.pattern").selectOption("voronoi"));
  assert.doesNotMatch(await textOf(page), /rays/);

  await page.click(".meter:has-text('Shards')");
  await rebaked(page, () => type(page, "budget.max_shards", 10));
  assert.equal(await page.textContent(".meter.over"), "Shards12 / 10");
});

studioTest("whatever the panel adds or switches on bakes as it comes", recipeFiles, async (page) => {
  const tried = [];
  for (const tab of ["action", "cracks"]) {
    await page.click(`#tabs [value=${tab}]`);
    const controls = await page
      .locator("#cards > .shelf .add, #cards > .card.off")
      .evaluateAll((all) =>
        all.map(({ dataset }) =>
          dataset.add ? `[data-add="${dataset.add}"]` : `.card[data-key="${dataset.key}"] > header input`,
        ),
      );
    for (const control of controls) {
      await page.click(control);
      await page.waitForFunction(
        (text) => document.getElementById("text").value !== text && document.getElementById("work").hidden,
        written,
      );
      assert.equal(await page.textContent("#fault-text"), "", control);
      await rebaked(page, () => page.click("#undo"));
      tried.push(control);
    }
  }
  assert.ok(tried.length > 10);
});

studioTest(
  "a change on disk is picked up, and never overwritten unasked",
  recipeFiles,
  async (page, { folder, read }) => {
    const withShards = (count) => written.replace("shards = 12", `shards = ${count}`);
    await rebaked(page, () => write(`${folder}/slab.toml`, withShards(7)));
    assert.match(await page.textContent("#meters"), /^Shards7/);

    await openCard(page, "force.0");
    await rebaked(page, () => type(page, "force.0.speed", 2));
    write(`${folder}/slab.toml`, withShards(9));
    await page.waitForSelector("#conflict");
    await Promise.all([page.waitForResponse(/\/save/), page.click("#save")]);
    assert.equal(read("slab.toml"), withShards(9));
    await rebaked(page, () => page.click("#take-disk"));
    assert.equal(await textOf(page), withShards(9));

    await rebaked(page, () => page.click("#undo"));
    write(`${folder}/slab.toml`, withShards(5));
    await page.click("#keep-mine");
    await page.waitForSelector("#conflict", { state: "hidden" });
    assert.equal(read("slab.toml"), withShards(7).replace("4.0", "2"));
  },
);

studioTest(
  "a bare mesh is directed and exported with nothing typed",
  { "slab.obj": slab },
  async (page, { folder, read }) => {
    await rebaked(page, () => useTool(page, "anchor", 0.3, 0.8));
    await rebaked(page, () => useTool(page, "focus", 0.5, 0.4));
    await rebaked(page, () => useTool(page, "ball", 0.5, 0.4));
    await page.click("#show-seeds");
    await page.waitForFunction(
      () => [...document.querySelectorAll("#seed-tiles img")].filter((image) => image.naturalWidth > 0).length === 6,
    );
    await rebaked(page, () => page.click("[aria-label='Seed 3']"));
    assert.deepEqual(readdirSync(join(scratch, folder)), ["slab.obj"]);
    await page.click("#export");
    await page.waitForSelector("#notice:has-text('wrote')");

    run(
      process.env.SHATTER ?? join(sourceRoot, "build/shatter"),
      "bake",
      `${folder}/slab.toml`,
      "-o",
      `${folder}/again`,
    );
    const filesIn = (name) =>
      readdirSync(join(scratch, folder, name)).map((file) => [file, readFileSync(join(scratch, folder, name, file))]);
    assert.deepEqual(filesIn("out"), filesIn("again"));

    // The ball's flight passes through the point that was clicked, where the cracks are centred.
    const { recipe, shards } = JSON.parse(read("out/slab.json"));
    const [{ at, velocity }] = recipe.projectile;
    const seconds = (0.1 - at[2]) / velocity[2];
    const reached = at.map((start, k) => start + velocity[k] * seconds - (k === 1 ? 4.905 * seconds ** 2 : 0));
    assert.ok(Math.hypot(...reached.map((value, k) => value - recipe.fracture[0].at[k])) < 0.01);
    assert.deepEqual([recipe.seed, recipe.force, recipe.anchor.length, shards.length], [3, undefined, 1, 64]);
  },
);

const oddName = `<img/src=x/id="made">'&`;
const tower = blocks({ Base: [[-1, 0, -0.1], [1, 1, 0.1]], [oddName]: [[-1, 1, -0.1], [1, 2, 0.1]] });

studioTest(
  "a click gives an object a part, and its name stays text",
  { "slab.toml": written, "slab.obj": tower },
  async (page) => {
    await useTool(page, "part", 0.5, 0.3);
    assert.equal(await page.textContent("#object-menu b"), oddName);
    await rebaked(page, () => page.click("#object-menu button:text-is('Wood')"));
    await useTool(page, "part", 0.5, 0.3);
    await rebaked(page, () => page.click("#object-menu button:text-is('Stone')"));
    assert.ok(
      (await textOf(page)).endsWith(`\n[[part]]\nobjects = [${JSON.stringify(oddName)}]\nmaterial = "stone"\n`),
    );
    assert.equal(await fieldOf(page, "part.0.objects").inputValue(), oddName);
    assert.equal(await page.$("#made"), null);
  },
);

studioTest(
  "a recipe that is broken at the start can be mended in the page",
  { "slab.toml": written.replace("speed", "sped"), "slab.obj": slab },
  async (page) => {
    await page.click("#show-fault");
    assert.match(await page.locator(".fault:visible").textContent(), /sped/);
    await page.click("#tabs [value=text]");
    await rebaked(page, () => page.fill("#text", written));
  },
);

studioTest(
  "on a phone the picture, the tools and the panel all fit",
  recipeFiles,
  async (page, { studio }) => {
    savePicture("studio-phone", await page.screenshot());
    for (const id of ["#export", "#tools", "#view", "#time", "#show-seeds", "#cards"]) {
      const { x, y, width, height } = await page.locator(id).boundingBox();
      assert.ok(x >= 0 && x + width <= 360.5 && y + height <= 720.5 && height > 10, id);
    }
    await rebaked(page, () => useTool(page, "charge", 0.5, 0.6));
    assert.match(await studio.stop(), /not saved/);
    await page.waitForSelector("#offline");
    page.faults.length = 0; // Of the requests that found no one.
  },
  { width: 360, height: 720 },
);
