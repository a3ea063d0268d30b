// What a recipe places in space, with the handles that move it. They are found by their keys, in any table.

import { along, cross, minus, scaled, turned, unit } from "../viewer/space.js";
import { isPoint, isTable, keyIn, keysThatApply, titleOf } from "./keys.js";
import { middleOf, tidyLength, tidyPoint, velocityTo } from "./starters.js";

/**
 * @typedef {import("../viewer/space.js").Vector} Vector
 * @typedef {import("./keys.js").Table} Table
 * @typedef {(to: Vector) => import("./keys.js").Change[]} Move
 *
 * @typedef {object} Handle
 * @property {string} name
 * @property {Vector} at
 * @property {"surface" | "view" | Vector} follows The model's surface, the plane of the screen, or a line.
 * @property {Move} move
 *
 * @typedef {object} Thing
 * @property {string} key Of its table.
 * @property {string} label
 * @property {Vector} at
 * @property {import("../viewer/guides.js").Lines} lines
 * @property {import("../viewer/guides.js").Lines} faces
 * @property {number} radius Of a ball about it, or 0.
 * @property {Handle[]} handles The one named "centre" moves it whole. A marker's place has none.
 *
 * @typedef {object} Surroundings
 * @property {import("./starters.js").Setting} setting
 * @property {import("./raycast.js").Shell} shell
 * @property {Vector} right Of the camera.
 * @property {(key: string) => any} usualValue
 */

/** @type {Vector[]} */
export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The class that gives a table its colour. @param {string} key */
export const kindOf = (key) =>
  ({ anchor: "anchors", force: "forces", projectile: "aims", collider: "colliders" })[key.split(".")[0]] ?? "regions";

/** @type {(name: string, table: Table) => string} */
export function nameOf(name, table) {
  const own = name === "force" && typeof table["type"] === "string" ? table["type"] : name;
  return { explosion: "Charge", projectile: "Ball", fracture: "Cut" }[own] ?? titleOf(own);
}

/** @type {(tail: Vector, tip: Vector, right: Vector) => Vector[][]} */
function arrowLines(tail, tip, right) {
  const way = minus(tip, tail);
  const side = scaled(unit(cross(cross(way, along(right, [0, 1, 0], 0.6)), way)), 0.07 * Math.hypot(...way));
  const neck = along(tail, way, 0.82);
  return [
    [tail, tip],
    [along(neck, side, 1), tip, along(neck, side, -1)],
  ];
}

/** @type {(thing: Thing, box: [Vector, Vector], rotation: unknown, movable: boolean, around: Surroundings) => void} */
function shapeAsBox(thing, [low, high], rotation, movable, { setting }) {
  const at = (thing.at = scaled(along(low, high, 1), 0.5));
  const half = minus(high, at);
  const angle = isPoint(rotation) ? (Math.hypot(...rotation) * Math.PI) / 360 : 0;
  const quaternion = [...scaled(isPoint(rotation) ? unit(rotation) : AXES[0], Math.sin(angle)), Math.cos(angle)];
  const axes = AXES.map((axis) => turned(quaternion, axis));
  /** @type {(a: Vector, b: Vector) => import("./keys.js").Change[]} */
  const boxChange = (a, b) => [{ key: keyIn(thing.key, "box"), value: [tidyPoint(a, setting), tidyPoint(b, setting)] }];
  if (movable)
    thing.handles.push({
      name: "centre",
      at,
      follows: "view",
      move: (to) => boxChange(minus(to, half), along(to, half, 1)),
    });
  for (let k = 0; k < 3; k++) {
    const [u, v] = [(k + 1) % 3, (k + 2) % 3];
    for (const side of [-1, 1]) {
      const middle = along(at, axes[k], side * half[k]);
      const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]];
      thing.faces.push(corners.map(([a, b]) => along(along(middle, axes[u], a * half[u]), axes[v], b * half[v])));
      /** @type {Move} */
      const move = (to) => {
        const pushed = minus(to, middle).reduce((sum, part, i) => sum + part * axes[k][i] * side, 0);
        const grown = Math.max(pushed, setting.size / 100 - 2 * half[k]) / 2;
        const [centre, reach] = [along(at, axes[k], side * grown), along(half, AXES[k], grown)];
        return boxChange(minus(centre, reach), along(centre, reach, 1));
      };
      if (movable)
        thing.handles.push({ name: `face${side < 0 ? "-" : "+"}${"xyz"[k]}`, at: middle, follows: axes[k], move });
    }
  }
  thing.lines = thing.faces;
}

/** Where a ball's free flight meets the model, or else comes nearest to its middle. @type {(at: Vector, velocity: Vector, around: Surroundings) => {line: Vector[], seconds: number}} */
function flightOf(at, velocity, { setting, shell }) {
  const steps = 24;
  const middle = middleOf(setting);
  const reach = Math.hypot(...minus(at, middle)) + setting.size;
  const stride =
    reach / steps / (Math.max(Math.hypot(...velocity), Math.sqrt((Math.hypot(...setting.gravity) * reach) / 4)) || 1);
  const line = [at];
  for (let step = 1; step <= 2 * steps; step++) {
    const point = along(along(at, velocity, step * stride), setting.gravity, (step * stride) ** 2 / 2);
    const way = minus(point, line[step - 1]);
    const hit = shell.hit({ origin: line[step - 1], direction: unit(way) }, Math.hypot(...way));
    if (hit) return { line: [...line, hit.at], seconds: (step - 1 + hit.distance / Math.hypot(...way)) * stride };
    line.push(point);
  }
  const gaps = line.map((point) => Math.hypot(...minus(point, middle)));
  const nearest = Math.max(steps / 4, gaps.indexOf(Math.min(...gaps)));
  return { line: line.slice(0, nearest + 1), seconds: nearest * stride };
}

/** Moving either end of its flight leaves the other where it is. @type {(thing: Thing, velocity: Vector, around: Surroundings) => void} */
function addAim(thing, velocity, around) {
  const { setting } = around;
  const { line, seconds } = flightOf(thing.at, velocity, around);
  const target = line[line.length - 1];
  const speed = Math.hypot(...minus(target, thing.at)) / seconds || 1;
  /** @type {(start: Vector, end: Vector) => import("./keys.js").Change} */
  const aimed = (start, end) => ({ key: keyIn(thing.key, "velocity"), value: velocityTo(start, end, speed, setting) });
  thing.lines.push(line);
  const centre = thing.handles.find(({ name }) => name === "centre");
  if (centre) {
    const { move } = centre;
    centre.follows = "view";
    centre.move = (to) => [...move(to), aimed(tidyPoint(to, setting), target)];
  }
  thing.handles.push({ name: "aim", at: target, follows: "surface", move: (to) => [aimed(thing.at, to)] });
}

/** @type {(thing: Thing, forms: Map<string, unknown>, table: Table, around: Surroundings) => void} */
function shapeAsPoint(thing, forms, table, around) {
  const { setting, right, usualValue } = around;
  const { key, at } = thing;
  const isFree = (/** @type {string} */ name, /** @type {(value: unknown) => boolean} */ fits) =>
    table[name] === undefined || fits(table[name]);
  if (isFree("at", isPoint)) {
    const follows = /(force|fracture)\.\d+$|^hold$/.test(key) ? "surface" : "view";
    thing.handles.push({
      name: "centre",
      at,
      follows,
      move: (to) => [{ key: keyIn(key, "at"), value: tidyPoint(to, setting) }],
    });
  }
  const isForce = key.startsWith("force.");
  thing.radius = Number([table["radius"]].flat()[0]) || 0;
  if ((thing.radius > 0 || isForce) && isFree("radius", Number.isFinite)) {
    /** @type {Move} */
    const move = (to) => [
      {
        key: keyIn(key, "radius"),
        value: tidyLength(Math.max(Math.hypot(...minus(to, at)), setting.size / 100), setting),
      },
    ];
    thing.handles.push({
      name: "radius",
      at: along(at, right, -(thing.radius || setting.size / 2)),
      follows: "view",
      move,
    });
  }
  const pointer = forms.has("normal")
    ? "normal"
    : forms.has("axis") && (isForce || usualValue(keyIn(key, "axis")))
      ? "axis"
      : "";
  if (pointer && isFree(pointer, isPoint)) {
    const tip = along(
      at,
      unit(table[pointer] ?? usualValue(keyIn(key, pointer)) ?? AXES[table["type"] === "wind" ? 0 : 1]),
      0.4 * setting.size,
    );
    thing.lines.push(...arrowLines(at, tip, right));
    /** @type {Move} */
    const move = (to) => [
      { key: keyIn(key, pointer), value: unit(minus(to, at)).map((part) => Number(part.toFixed(2))) },
    ];
    thing.handles.push({ name: "aim", at: tip, follows: "view", move });
  }
  if (forms.has("velocity") && isFree("velocity", isPoint))
    addAim(thing, table["velocity"] ?? usualValue(keyIn(key, "velocity")) ?? [0, 0, 0], around);
}

/**
 * @param {import("./keys.js").Key[]} keys
 * @param {Table} table
 * @param {Surroundings} around
 * @param {string} path
 * @param {string} label
 * @returns {Thing[]}
 */
export function thingsIn(keys, table, around, path = "", label = "") {
  if (table["enabled"] === false) return [];
  const forms = keysThatApply(keys, table);
  const inForce = (/** @type {string} */ name) => around.usualValue(keyIn(path, name));
  /** @type {Thing} */
  const thing = { key: path, label, at: [0, 0, 0], lines: [], faces: [], radius: 0, handles: [] };
  const things = [];

  const box = typeof table["box"] === "string" ? inForce("box") : table["box"];
  const at = isPoint(table["at"]) ? table["at"] : table["at"] || path.startsWith("force.") ? inForce("at") : null;
  if (forms.has("box") && Array.isArray(box) && isPoint(box[0]) && isPoint(box[1])) {
    shapeAsBox(thing, [box[0], box[1]], table["rotation"], box === table["box"], around);
    things.push(thing);
  } else if (forms.get("at")?.[0].takes_marker && isPoint(at)) {
    shapeAsPoint(Object.assign(thing, { at }), forms, table, around);
    things.push(thing);
  } else if (typeof table["sphere"] === "string" && isTable(inForce("sphere"))) {
    things.push(Object.assign(thing, inForce("sphere")));
  }

  for (const [name, alternatives] of forms) {
    const key = alternatives.find(({ type }) => type === "table");
    const items = [table[name]].flat();
    items.forEach((item, k) => {
      if (!key || !isTable(item)) return;
      const own = key.lengths.length > 0 ? keyIn(keyIn(path, name), k) : keyIn(path, name);
      const title = nameOf(name, item) + (items.length > 1 ? ` ${k + 1}` : "");
      const full = name === "sphere" || name === "plane" ? label : label ? `${label} ${title.toLowerCase()}` : title;
      things.push(...thingsIn(key.children, item, around, own, full));
    });
  }
  return things;
}
