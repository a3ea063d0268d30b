// Runs `shatter studio` on a port of its own choosing, and uses its page as a person would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { scratch, sourceRoot } from "./programs.js";

/** The result has its `address`, its process as `child`, and `stop()`, which resolves to what it wrote on stderr. */
export async function startStudio(...words) {
  const program = process.env.SHATTER ?? join(sourceRoot, "build/shatter");
  const child = spawn(program, ["studio", ...words.map(String), "--no-open"], { cwd: scratch });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close").then(() => process.off("exit", kill));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended.then(() => [])]);
  if (!address) throw new Error(errors);
  const stop = async () => {
    child.kill("SIGINT");
    await ended;
    return errors;
  };
  return { address, child, stop };
}

/** Does something, and waits until the bake that follows is on screen. */
export async function rebaked(page, action) {
  const before = await page.evaluate(() => Number(document.body.dataset.bake ?? 0));
  await action();
  await page.waitForFunction(
    (number) => Number(document.body.dataset.bake) > number && document.getElementById("work").hidden,
    before,
  );
}

/** The middle of a handle, such as "force.0 centre", once the page has drawn it. */
export async function placeOf(page, handle) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { x, y, width, height } = await page
    .locator(`[data-handle="${handle}"]`)
    .evaluate((grip) => grip.getBoundingClientRect().toJSON());
  return [x + width / 2, y + height / 2];
}

/** Presses a handle and moves it by some pixels, without letting go. */
export async function pull(page, handle, dx, dy) {
  const [x, y] = await placeOf(page, handle);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
}

/** Picks a tool, and clicks the picture at these shares of its width and height. */
export async function useTool(page, tool, across, down) {
  await page.click(`#tools [value="${tool}"]`);
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  await page.mouse.click(x + across * width, y + down * height);
}
