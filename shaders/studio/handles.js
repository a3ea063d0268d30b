// Draws what the recipe places over the picture, and lets the pointer drag it.

import { element, makeSvg, withAttributes } from "../viewer/dom.js";
import { drawGuides, pathOf } from "../viewer/guides.js";
import { along, cross, minus, unit } from "../viewer/space.js";
import { Keeper, setChildren } from "./keeper.js";
import { isWithin, withChanges } from "./keys.js";
import { onLine, onPlane } from "./raycast.js";
import { AXES, kindOf, thingsIn } from "./things.js";

/**
 * @typedef {import("./things.js").Thing} Thing
 * @typedef {import("./things.js").Handle} Handle
 * @typedef {import("../viewer/orbit.js").Camera} Camera
 */

/** In pixels. */
const ARM_LENGTH = 56;
const LEAST_GAP = 30;
const DRAG_SLOP = 3;

/**
 * The handles of something small would lie under the one at its centre, so they are drawn farther out.
 * @param {Thing["at"]} centre
 * @param {Handle} handle
 * @param {Camera} camera
 * @returns {Handle}
 */
function clearOf(centre, handle, camera) {
  if (handle.name === "aim") return handle;
  const way = unit(minus(handle.at, centre));
  const foreshortening = Math.max(0.4, Math.hypot(...cross(way, camera.back)));
  const least = (LEAST_GAP * camera.depthOf(centre)) / camera.focalLength / foreshortening;
  const shift = Math.max(0, least - Math.hypot(...minus(handle.at, centre)));
  return { ...handle, at: along(handle.at, way, shift), move: (to) => handle.move(along(to, way, -shift)) };
}

export class Handles {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Keeper<SVGElement>} */
    this.keeper = new Keeper();
    /** @type {import("./keys.js").Change[] | null} What the drag will commit, if it has begun. */
    this.dragged = null;
    /** @type {import("../viewer/guides.js").Lines} Of an object that has been picked. */
    this.outline = [];
    this.overlay = element("overlay", SVGElement);
    editor.viewer.drawOverlay = (camera, frame, shown) => this.draw(camera, frame, shown);
  }

  /**
   * @param {Camera} camera
   * @param {number} frame
   * @param {boolean} shown
   */
  draw(camera, frame, shown) {
    const { editor } = this;
    const { setting, shell } = editor;
    const values = this.dragged ? withChanges(editor.values, this.dragged) : editor.values;
    const usualValue = (/** @type {string} */ key) => editor.usualValue(key);
    const things =
      shown && shell ? thingsIn(editor.keys, values, { setting, shell, right: camera.right, usualValue }) : [];

    // Meshes and paths come from the program, which has read the files.
    const guides = (shown && editor.viewer.bake?.motion.guides?.shapes) || [];
    const isMesh = (/** @type {string} */ key) => ["mesh", "path"].some((name) => editor.usualValue(`${key}.${name}`));
    const picked = { kind: "picked", key: "", at: setting.box[0], lines: this.outline };
    const others = guides.filter(({ key, kind }) => kind === "colliders" || isMesh(key));
    drawGuides(element("guide-lines", SVGElement), [...others, picked], camera, frame);

    this.keeper.begin();
    const isSelected = (/** @type {Thing} */ { key }) => Boolean(editor.selected) && isWithin(key, editor.selected);
    things.sort((a, b) => Number(isSelected(a)) - Number(isSelected(b)));
    setChildren(
      element("handles", SVGElement),
      things.map((thing) => this.drawThing(thing, camera, isSelected(thing))),
    );
  }

  /**
   * @param {Thing} thing
   * @param {Camera} camera
   * @param {boolean} selected
   */
  drawThing(thing, camera, selected) {
    /** @type {SVGElement[]} */
    const parts = [];
    /** @type {(name: string, tag: string, attributes: Record<string, string | number>) => SVGElement} */
    const add = (name, tag, attributes) => {
      parts.push(
        withAttributes(
          this.keeper.get(`${thing.key} ${name}`, () => makeSvg(tag)),
          attributes,
        ),
      );
      return parts[parts.length - 1];
    };
    const isInFront = (/** @type {Thing["at"]} */ point) => camera.depthOf(point) > camera.near;
    thing.faces.forEach(
      (face, k) => face.every(isInFront) && add(`face ${k}`, "path", { class: "tint", d: pathOf([face], camera) }),
    );
    add("lines", "path", { d: pathOf(thing.lines, camera) });

    const metresAPixel = camera.depthOf(thing.at) / camera.focalLength;
    if (isInFront(thing.at)) {
      const [cx, cy] = camera.project(thing.at);
      if (thing.radius > 0) {
        add("ball", "circle", { class: "ball", cx, cy, r: thing.radius / metresAPixel });
        const ring = Array.from({ length: 49 }, (_, k) =>
          along(thing.at, [Math.cos((k * Math.PI) / 24), 0, Math.sin((k * Math.PI) / 24)], thing.radius),
        );
        add("equator", "path", { class: "faint", d: pathOf([ring], camera) });
      }
      const clearance = Math.max(
        Math.min(thing.radius / metresAPixel, 2 * ARM_LENGTH),
        selected && thing.faces.length === 0 ? ARM_LENGTH : 6,
      );
      add("label", "text", { x: cx, y: cy - clearance - 9, "text-anchor": "middle" }).textContent = thing.label;
    }

    const centre = thing.handles.find(({ name }) => name === "centre");
    /** @type {Handle[]} */
    const handles = thing.handles
      .filter((handle) => handle !== centre && (selected || handle.name === "aim"))
      .map((handle) => clearOf(thing.at, handle, camera));
    if (centre && selected && thing.faces.length === 0) {
      AXES.forEach((axis, k) => {
        const arm = ARM_LENGTH * metresAPixel;
        const tip = along(thing.at, axis, arm);
        add(`arm ${k}`, "path", { class: `arm ${"xyz"[k]}`, d: pathOf([[thing.at, tip]], camera) });
        handles.unshift({ name: "xyz"[k], at: tip, follows: axis, move: (to) => centre.move(along(to, axis, -arm)) });
      });
    }
    // What a marker places can be chosen, but not moved.
    handles.push(centre ?? { name: "marker", at: thing.at, follows: "view", move: () => [] });
    for (const handle of handles.filter(({ at }) => isInFront(at))) {
      const [cx, cy] = camera.project(handle.at);
      add(`dot ${handle.name}`, "circle", { class: `dot ${handle.name.replace(/[-+]/, " ")}`, cx, cy });
      const grip = add(`grip ${handle.name}`, "circle", {
        class: handle.name === "marker" ? "grip marker" : "grip",
        cx,
        cy,
        "data-handle": `${thing.key} ${handle.name}`,
      });
      grip.onpointerdown = (event) => this.beginDrag(event, thing, handle);
    }
    const group = this.keeper.get(thing.key, () => makeSvg("g"));
    setChildren(withAttributes(group, { class: `thing ${kindOf(thing.key)}${selected ? " selected" : ""}` }), parts);
    return group;
  }

  /**
   * @param {PointerEvent} press
   * @param {Thing} thing
   * @param {Handle} handle
   */
  beginDrag(press, thing, handle) {
    const { editor, overlay } = this;
    const { viewer } = editor;
    if (press.button !== 0) return;
    editor.select(thing.key.replace(/\.(sphere|plane)$/, ""));
    if (handle.name === "marker") return;

    const { camera } = viewer;
    const [x, y] = camera.project(handle.at);
    const { follows } = handle;
    // A charge that stands a little off the surface, or inside it, stays as far off.
    const { size } = editor.setting;
    const gap =
      Math.hypot(...minus(handle.at, camera.eye)) - (editor.shell?.hit(camera.rayAt(x, y))?.distance ?? Infinity);
    const standOff = handle.name === "centre" && Math.abs(gap) > size / 100 && Math.abs(gap) < size / 4 ? gap : 0;
    const placeOf = (/** @type {PointerEvent} */ event) => {
      const ray = camera.rayAt(x + event.x - press.x, y + event.y - press.y);
      if (Array.isArray(follows)) return onLine(ray, handle.at, follows);
      const hit = follows === "surface" && !event.shiftKey ? editor.shell?.hit(ray) : null;
      return hit ? along(hit.at, ray.direction, standOff) : onPlane(ray, handle.at, camera.back);
    };
    const finish = (/** @type {boolean} */ commits) => {
      const changes = this.dragged;
      this.dragged = overlay.onpointermove = overlay.onpointerup = overlay.onpointercancel = null;
      removeEventListener("keydown", giveUp, true);
      if (changes && commits) editor.change(changes);
      editor.holdIntact(false, Boolean(changes) && commits);
    };
    const giveUp = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && finish(false);
    addEventListener("keydown", giveUp, true);
    overlay.setPointerCapture(press.pointerId);
    overlay.onpointermove = (event) => {
      if (!this.dragged && Math.hypot(event.x - press.x, event.y - press.y) < DRAG_SLOP) return;
      const place = placeOf(event);
      if (!Number.isFinite(Math.hypot(...minus(place, handle.at)))) return;
      this.dragged = handle.move(place);
      editor.holdIntact(true);
    };
    overlay.onpointerup = () => finish(true);
    overlay.onpointercancel = () => finish(false);
  }
}
