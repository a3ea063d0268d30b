// Running shatter and other programs in a scratch folder.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const sourceRoot = fileURLToPath(new URL("../../..", import.meta.url));
export const shatterProgram = process.env.SHATTER ?? join(sourceRoot, "build/shatter");

/** Removed when the tests end. The browser finds it at /scratch/. */
export const scratch = mkdtempSync(join(tmpdir(), "shatter-engines-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file under the scratch folder, and returns its path. */
export function write(relative, content) {
  const path = join(scratch, relative);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Returns what the program printed, or throws with it. */
export function run(program, ...words) {
  try {
    return execFileSync(program, words.map(String), {
      cwd: scratch,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 300_000,
    });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ""}`, { cause: error });
  }
}

let outputs = 0;

/**
 * Runs a command of shatter's into a new folder. The result has its `manifest`, and for each key
 * of the manifest's `files` a `path(key)`, a `url(key)` for the browser, and its `bytes(key)` or
 * `text(key)`.
 */
export function shatter(command, input, ...flags) {
  const out = `out${outputs++}`;
  const report = JSON.parse(run(shatterProgram, command, input, ...flags, "-o", out, "--json"));
  const files = report.files;
  const path = (key) => join(scratch, out, files[key]);
  return {
    manifest: JSON.parse(readFileSync(join(scratch, out, report.manifest), "utf8")),
    path,
    url: (key) => `/scratch/${out}/${encodeURIComponent(files[key])}`,
    bytes: (key) => readFileSync(path(key)),
    text: (key) => readFileSync(path(key), "utf8"),
  };
}

/** A function that calls `make` once, and then repeats its result or its error. */
export function once(make) {
  let repeat;
  return () => {
    if (repeat) return repeat();
    try {
      const result = make();
      repeat = () => result;
    } catch (error) {
      repeat = () => {
        throw error;
      };
    }
    return repeat();
  };
}
