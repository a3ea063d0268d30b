// Runs the tests of one folder in one process, so that they share a browser and their bakes.
//
//   node tests/engines/run.js browser|studio|tools|opt_in [part of a file's name]
//
// SHATTER names the program (build/shatter by default), and CHROMIUM the browser. If PICTURES names
// a folder, the browser tests save there what they compare.

import { readdirSync } from "node:fs";

const [suite, part = ""] = process.argv.slice(2);
const folder = new URL(`${suite}/`, import.meta.url);
const files = readdirSync(folder).filter(
  (file) => file.endsWith("_test.js") && file.includes(part),
);
if (files.length === 0) throw new Error(`No test in ${suite} is named like "${part}".`);
await Promise.all(files.map((file) => import(new URL(file, folder).href)));
