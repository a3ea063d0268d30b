// A Godot project in the scratch folder, and the programs of tests/engines/chroot.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { toPng } from "./pictures.js";
import { scratch, sourceRoot, write } from "./programs.js";

export const chroot = join(sourceRoot, "tests/engines/chroot");
export const project = join(scratch, "godot project");
const size = { width: 240, height: 180 };

/** Runs Godot on the project, and fails if it logs an error or warns of our files. */
export function godot(...words) {
  const screen = words.includes("--headless") ? [] : ["xvfb-run", "--auto-servernum"];
  const [program, ...first] = process.env.GODOT ? [process.env.GODOT] : [chroot, ...screen, "godot"];
  const flags = ["--path", project, "--audio-driver", "Dummy", ...words.map(String)];
  const result = spawnSync(program, [...first, ...flags], { encoding: "utf8", timeout: 3_000_000 });
  const log = `${result.error ?? ""}${result.stdout}${result.stderr}`;
  assert.equal(result.status, 0, log);
  assert.doesNotMatch(log, /ERROR|WARNING.*res:/, log);
}

/** Copies each bake's whole folder into the project, and lets the editor import them. */
export function makeProject(bakes) {
  const put = (name, text) => write(`godot project/${name}`, text);
  // The editor would import a model's maps again as it first draws them, in the middle of a shot.
  put(
    "project.godot",
    `[importer_defaults]
texture={"detect_3d/compress_to": 0}
[rendering]
lights_and_shadows/directional_shadow/size=2048`,
  );
  for (const name of ["godot_shots.gd", "godot_player.gd"]) {
    put(name, readFileSync(join(sourceRoot, "tests/engines/opt_in", name)));
  }
  put(
    "shots.tscn",
    `[gd_scene format=3]
[ext_resource type="Script" path="godot_shots.gd" id="1"]
[node name="Shots" type="Node"]
script = ExtResource("1")`,
  );
  for (const [name, bake] of Object.entries(bakes)) {
    cpSync(dirname(bake.path("glb")), join(project, name), { recursive: true });
    if (!bake.manifest.files.final) continue;
    // The reference must not be simplified or rounded either.
    put(`${name}/${bake.manifest.files.final}.import`, bake.text("godot_mesh_settings"));
  }
  godot("--headless", "--import");
}

/** What a script of the project writes to facts.json. */
export function factsFrom(...words) {
  rmSync(join(project, "facts.json"), { force: true });
  godot(...words);
  return JSON.parse(readFileSync(join(project, "facts.json"), "utf8"));
}

/** For each shot of the plan, a picture that also has the facts of godot_shots.gd. */
export function draw(shots, renderer, ...words) {
  writeFileSync(join(project, "plan.json"), JSON.stringify({ size, shots }));
  const facts = factsFrom("--rendering-method", renderer, ...words, "shots.tscn");
  for (const name of Object.keys(shots)) {
    Object.assign(facts[name], size, { rgba: readFileSync(join(project, `${name}.rgba`)) });
    if (!process.env.PICTURES) continue;
    mkdirSync(process.env.PICTURES, { recursive: true });
    writeFileSync(join(process.env.PICTURES, `${renderer} ${name}.png`), toPng(facts[name]));
  }
  return facts;
}
