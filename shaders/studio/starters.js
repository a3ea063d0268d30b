// First values for new tables, which suit the model so that nothing has to be typed.

import { along, minus, scaled, unit } from "../viewer/space.js";
import { keysThatApply } from "./keys.js";

/**
 * @typedef {import("../viewer/space.js").Vector} Vector
 * @typedef {{box: [Vector, Vector], size: number, gravity: Vector}} Setting The model, and the world that it is in.
 */

/** To a few thousandths of the model's size, which keeps a recipe readable. @type {(length: number, setting: Setting) => number} */
export const tidyLength = (length, { size }) =>
  Number(length.toFixed(Math.max(0, Math.min(20, -Math.floor(Math.log10(size / 300))))));

/** @type {(point: Vector, setting: Setting) => Vector} */
export const tidyPoint = ([x, y, z], setting) => [
  tidyLength(x, setting),
  tidyLength(y, setting),
  tidyLength(z, setting),
];

/** @type {(setting: Setting) => Vector} */
export const middleOf = ({ box }) => scaled(along(box[0], box[1], 1), 0.5);

/** The speed at which debris of this size flies about its own length. @type {(setting: Setting) => number} */
const naturalSpeed = ({ size }) => Math.sqrt(9.81 * size);

/**
 * What takes a ball from `start` to `target` in the time that a straight flight at `speed` would.
 * @type {(start: Vector, target: Vector, speed: number, setting: Setting) => Vector}
 */
export function velocityTo(start, target, speed, { gravity }) {
  const way = minus(target, start);
  const seconds = Math.hypot(...way) / speed || 1;
  const [x, y, z] = along(scaled(way, 1 / seconds), gravity, -seconds / 2).map((part) => Number(part.toFixed(2)));
  return [x, y, z];
}

/** @type {(at: Vector, setting: Setting) => import("./keys.js").Table} */
export const chargeAt = (at, setting) => ({
  type: "explosion",
  at: tidyPoint(at, setting),
  radius: tidyLength(0.38 * setting.size, setting),
  speed: Math.round(4 + 1.2 * naturalSpeed(setting)),
});

/** `outward` points from the target to where the ball starts. @type {(target: Vector, outward: Vector, setting: Setting) => import("./keys.js").Table} */
export function ballAimedAt(target, outward, setting) {
  const radius = tidyLength(0.08 * setting.size, setting);
  const start = along(target, unit(outward), 0.55 * setting.size);
  start[1] = Math.max(start[1], setting.box[0][1] + 1.5 * radius);
  const at = tidyPoint(start, setting);
  return { radius, at, velocity: velocityTo(at, target, 8 + 1.5 * naturalSpeed(setting), setting) };
}

/** @type {(at: Vector, setting: Setting) => [Vector, Vector]} */
export const boxAround = (at, setting) => [
  tidyPoint(along(at, [1, 1, 1], -0.08 * setting.size), setting),
  tidyPoint(along(at, [1, 1, 1], 0.08 * setting.size), setting),
];

/** A thin slab that holds whatever the model stands on. @type {(setting: Setting) => [Vector, Vector]} */
export function boxUnder(setting) {
  const [low, high] = setting.box;
  const margin = 0.04 * setting.size;
  const top = low[1] + Math.min(margin / 2, (high[1] - low[1]) / 10);
  return [
    tidyPoint(along(low, [1, 1, 1], -margin), setting),
    tidyPoint([high[0] + margin, top, high[2] + margin], setting),
  ];
}

/**
 * A table with every key that it must have.
 * @param {import("./keys.js").Key} key
 * @param {number} index Its place, if it is one of a list.
 * @param {Setting} setting
 * @returns {import("./keys.js").Table}
 */
export function starterTable(key, index, setting) {
  const middle = middleOf(setting);
  if (key.name === "projectile") return ballAimedAt(middle, [0, 0, 1], setting);
  if (key.name === "force") return chargeAt(middle, setting);
  if (key.name === "anchor") return { box: boxUnder(setting) };
  if (key.name === "part") return { objects: ["*"] };
  const top = /** @type {Vector} */ ([middle[0], setting.box[1][1], middle[2]]);
  if (key.name === "hinge") return { objects: ["*"], at: tidyPoint(top, setting) };
  if (key.name === "rope") {
    return {
      ends: [
        { at: tidyPoint(top, setting), object: "*" },
        { at: tidyPoint(along(top, [0, 0.3, 0], setting.size), setting) },
      ],
    };
  }
  if (key.name === "joint") return { within: { box: boxAround(middle, setting) }, strength: 1e5 };

  /** @type {import("./keys.js").Table} */
  const table = {};
  const beside = /** @type {Vector} */ ([
    middle[0],
    setting.box[0][1] + 0.08 * setting.size,
    setting.box[1][2] + 0.3 * setting.size,
  ]);
  for (const [name, [child]] of keysThatApply(key.children, {})) {
    if (name === "box") table[name] = boxAround(key.name === "collider" ? beside : middle, setting);
    if (!child.required) continue;
    if (child.type === "word") table[name] = child.words[0];
    else if (child.type === "text") table[name] = `${key.name}_${index + 1}`;
    else if (name === "at") table[name] = tidyPoint(middle, setting).slice(0, child.lengths[0]);
    else if (child.unit === "m") table[name] = tidyLength((name === "depth" ? 0.01 : 0.2) * setting.size, setting);
    else if (name === "time") table[name] = index;
    else if (child.initial !== null) table[name] = child.initial;
  }
  return table;
}
