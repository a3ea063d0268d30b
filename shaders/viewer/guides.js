import { makeSvg, withAttributes } from "./dom.js";
import { along, minus, poseOn, turned } from "./space.js";

/**
 * @typedef {import("./space.js").Vector[][]} Lines
 * @typedef {{kind: string, key: string, at: import("./space.js").Vector, lines: Lines, path?: number[][]}} Guide
 *
 * @typedef {object} Guides
 * @property {Guide[]} shapes
 * @property {string} bonds In base64, as bonds.vert reads them.
 * @property {string} bonds_by How they are coloured at first; empty to hide them.
 * @property {[string, string]} strength What the ends of each scale of colours stand for.
 * @property {[string, string]} breaks
 */

/**
 * An SVG path of what is in front of the camera.
 * @param {Lines} lines
 * @param {import("./orbit.js").Camera} camera
 */
export function pathOf(lines, camera) {
  let path = "";
  for (const line of lines) {
    let pen = null;
    for (let k = 1; k < line.length; k++) {
      const [a, b] = [line[k - 1], line[k]];
      const [pastA, pastB] = [camera.depthOf(a) - camera.near, camera.depthOf(b) - camera.near];
      if (pastA < 0 && pastB < 0) continue;
      const cut = along(a, minus(b, a), pastA / (pastA - pastB));
      const [from, to] = [pastA < 0 ? cut : a, pastB < 0 ? cut : b];
      const spelt = (/** @type {typeof a} */ point) => camera.project(point).map((value) => value.toFixed(1));
      path += `${pen === from ? "" : `M${spelt(from)}`}L${spelt(to)}`;
      pen = to;
    }
  }
  return path;
}

/**
 * @param {SVGElement} layer
 * @param {Guide[]} guides
 * @param {import("./orbit.js").Camera} camera
 * @param {number} frame
 */
export function drawGuides(layer, guides, camera, frame) {
  const groups = guides.map(({ kind, key, at, lines, path }) => {
    const { position, rotation } = path ? poseOn(path, frame) : { position: at, rotation: [0, 0, 0, 1] };
    const placed = lines.map((line) => line.map((point) => along(position, turned(rotation, minus(point, at)), 1)));
    const group = withAttributes(makeSvg("g"), { class: kind });
    group.append(withAttributes(makeSvg("path"), { d: pathOf(placed, camera) }));
    if (key && camera.depthOf(position) > camera.near) {
      const [x, y] = camera.project(position);
      group.append(Object.assign(withAttributes(makeSvg("text"), { x: x + 8, y: y - 8 }), { textContent: key }));
    }
    return group;
  });
  layer.replaceChildren(...groups);
}
