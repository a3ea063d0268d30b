import { along, cross, dot, minus, scaled, unit } from "../viewer/space.js";
import { SOLID_LAYOUT } from "../viewer/stage.js";
import { bytesOf } from "../viewer/webgl.js";

/**
 * @typedef {import("../viewer/space.js").Vector} Vector
 * @typedef {{at: Vector, normal: Vector, distance: number}} Hit The normal faces the ray.
 */

/** Triangles that follow each other are mostly of one shard, so a box about a run of them is small. */
const RUN_LENGTH = 128;

/** The outside of the intact model, for rays to meet. */
export class Shell {
  /** @param {import("../viewer/stage.js").Model} model */
  constructor(model) {
    this.numbers = new Float32Array(bytesOf(model.vertices).buffer);
    this.indices = new Uint32Array(bytesOf(model.indices).buffer);
    /** @type {{first: number, end: number, low: number[], high: number[]}[]} */
    this.runs = [];
    for (const faces of model.faces.filter(({ is_cut }) => !is_cut)) {
      for (let first = faces.first; first < faces.first + faces.count; first += 3 * RUN_LENGTH) {
        const end = Math.min(first + 3 * RUN_LENGTH, faces.first + faces.count);
        const [low, high] = [this.corner(first), this.corner(first)];
        for (let index = first; index < end; index++) {
          this.corner(index).forEach((value, k) => {
            low[k] = Math.min(low[k], value);
            high[k] = Math.max(high[k], value);
          });
        }
        this.runs.push({ first, end, low, high });
      }
    }
  }

  /** @type {(index: number) => Vector} */
  corner(index) {
    const at = (this.indices[index] * SOLID_LAYOUT.stride) / 4;
    return [this.numbers[at], this.numbers[at + 1], this.numbers[at + 2]];
  }

  /**
   * @param {import("../viewer/orbit.js").Ray} ray
   * @param {number} reach
   */
  hit({ origin, direction }, reach = Infinity) {
    /** @type {Hit | null} */
    let nearest = null;
    for (const { first, end, low, high } of this.runs) {
      let [enters, leaves] = [0, reach];
      for (let k = 0; k < 3; k++) {
        const ends = [low[k], high[k]].map((side) => (side - origin[k]) / (direction[k] || 1e-30));
        [enters, leaves] = [Math.max(enters, Math.min(...ends)), Math.min(leaves, Math.max(...ends))];
      }
      for (let index = first; index < end && enters <= leaves * (1 + 1e-9); index += 3) {
        const a = this.corner(index);
        const [ab, ac, offset] = [minus(this.corner(index + 1), a), minus(this.corner(index + 2), a), minus(origin, a)];
        const [normal, sweep] = [cross(ab, ac), cross(offset, direction)];
        const facing = -dot(direction, normal);
        const [u, v, distance] = [dot(ac, sweep) / facing, -dot(ab, sweep) / facing, dot(offset, normal) / facing];
        // A little slack keeps a ray from slipping between two triangles.
        if (!(u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6 && distance > 0 && distance < reach)) continue;
        reach = distance;
        nearest = { at: along(origin, direction, distance), normal: unit(scaled(normal, facing)), distance };
      }
    }
    return nearest;
  }
}

/** @type {(ray: import("../viewer/orbit.js").Ray, point: Vector, normal: Vector) => Vector} */
export const onPlane = ({ origin, direction }, point, normal) =>
  along(origin, direction, dot(minus(point, origin), normal) / dot(direction, normal));

/** The point of a line that is nearest to a ray. @type {(ray: import("../viewer/orbit.js").Ray, point: Vector, axis: Vector) => Vector} */
export function onLine({ origin, direction }, point, axis) {
  const offset = minus(origin, point);
  const cosine = dot(axis, direction);
  return along(
    point,
    axis,
    (dot(offset, axis) - cosine * dot(offset, direction)) / Math.max(1 - cosine * cosine, 1e-3),
  );
}
