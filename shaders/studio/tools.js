// What a click on the model does.

import { element, make } from "../viewer/dom.js";
import { along, dot, unit } from "../viewer/space.js";
import { changesToSet, keyIn, keysThatApply, titleOf } from "./keys.js";
import { addressOf, ask } from "./link.js";
import { onPlane } from "./raycast.js";
import { ballAimedAt, boxAround, boxUnder, chargeAt, tidyLength, tidyPoint } from "./starters.js";
import { announce } from "./status.js";

/**
 * @typedef {import("./keys.js").Change} Change
 * @typedef {import("./keys.js").Table} Table
 */

/** Of the model's height: a click below this anchors all of its base. */
const BASE_SHARE = 0.12;

/** Of the model's size: how far from the surface a charge is set. */
const STAND_OFF = 0.11;

/**
 * Where a ball comes from: square to the surface and nearly level, but not from the camera, where it would hide its aim.
 * @param {import("../viewer/space.js").Vector} normal
 * @param {import("../viewer/orbit.js").Camera} camera
 */
function approachTo(normal, { back, right }) {
  const level = unit([normal[0], Math.abs(normal[1]) > 0.9 ? normal[1] : 0.1, normal[2]]);
  const aside = dot(level, right);
  return dot(level, back) > 0.5 && Math.abs(aside) < 0.45
    ? along(level, right, 0.6 * (aside > 0 ? 1 : -1) - aside)
    : level;
}

export class Tools {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.current = "move";
    this.buttons = [...element("tools", HTMLElement).querySelectorAll("button")];
    for (const button of this.buttons)
      button.onclick = () => this.choose(button.value === this.current ? "move" : button.value);
    editor.viewer.orbit.onTap = (event) => this.tap(event);
    this.menu = element("object-menu", HTMLElement);
  }

  /** @param {string} tool */
  choose(tool) {
    this.current = tool;
    this.closeMenu();
    for (const button of this.buttons) button.ariaPressed = String(button.value === tool);
    element("scene", HTMLElement).dataset["tool"] = tool;
    this.drawHint();
    this.editor.holdIntact(false);
  }

  /** A bare mesh has a blast with no settings, and nothing else that acts. */
  get isUndirected() {
    const { values } = this.editor;
    return (
      JSON.stringify(values["force"]) === '[{"type":"explosion"}]' &&
      !["bonds", "hold", "projectile"].some((key) => key in values)
    );
  }

  drawHint() {
    const welcome = this.isUndirected ? "To direct the break, pick Charge or Ball and click the model" : "";
    element("hint", HTMLElement).textContent =
      this.buttons.find(({ value }) => value === this.current)?.dataset["hint"] ?? welcome;
  }

  closeMenu() {
    this.menu.hidden = true;
    this.editor.handles.outline = [];
    this.editor.viewer.requestPicture();
  }

  /** @param {PointerEvent} event */
  tap(event) {
    const { editor, current } = this;
    const { setting } = editor;
    if (current === "move") return editor.select("", false);
    const { camera } = editor.viewer;
    const ray = camera.rayAt(event.offsetX, event.offsetY);
    if (current === "part") return void this.offerParts(ray, event).catch((error) => editor.report(error));

    const hit = editor.shell?.hit(ray);
    const [low, high] = setting.box;
    if (current === "anchor") {
      const isBase = !hit || hit.at[1] < low[1] + BASE_SHARE * (high[1] - low[1]);
      return this.place("anchor", { box: isBase ? boxUnder(setting) : boxAround(hit.at, setting) });
    }
    const at = hit?.at ?? (ray.direction[1] < 0 && ray.origin[1] > low[1] ? onPlane(ray, low, [0, 1, 0]) : null);
    if (!at || (!hit && current !== "charge" && current !== "wind")) return;
    if (current === "charge") {
      // On the very surface, a blast would only push the shards against each other. It stays under the pointer.
      const gap = hit ? (STAND_OFF * setting.size) / Math.max(-dot(hit.normal, ray.direction), 0.55) : 0;
      this.place("force", chargeAt(along(at, ray.direction, -gap), setting));
    }
    if (current === "wind") {
      const axis = unit(camera.right).map((part) => Number(part.toFixed(2)));
      this.place("force", {
        type: "wind",
        at: tidyPoint(at, setting),
        radius: tidyLength(0.6 * setting.size, setting),
        axis,
      });
    }
    if (current === "ball" && hit) this.place("projectile", ballAimedAt(at, approachTo(hit.normal, camera), setting));
    if (current === "focus" || current === "region") this.shapeCut(tidyPoint(at, setting), current === "region");
  }

  /**
   * @param {string} name
   * @param {Table} table
   */
  place(name, table) {
    const { values } = this.editor;
    // Once the break is directed, the usual blast goes, and the model stands until something hits it.
    const takesOver = this.isUndirected && name !== "anchor";
    const key = keyIn(name, takesOver && name === "force" ? 0 : (values[name]?.length ?? 0));
    /** @type {Change[]} */
    const changes = [{ key, value: table }];
    if (takesOver && name !== "force") changes.push({ key: "force.0", value: null });
    if (takesOver && table["type"] !== "wind") changes.push({ key: "bonds", value: {} });
    this.finish(changes, key);
  }

  /**
   * @param {import("../viewer/space.js").Vector} at
   * @param {boolean} confines Whether it cuts only there, or only finer.
   */
  shapeCut(at, confines) {
    const { keys, values, setting } = this.editor;
    const cut = values["fracture"]?.[0] ?? {};
    const children = keys.find(({ name }) => name === "fracture")?.children ?? [];
    const name = confines ? "within" : "at";
    const repattern = keysThatApply(children, cut).has(name)
      ? []
      : changesToSet(children, "fracture.0", cut, "pattern", "impact");
    const value = confines ? { sphere: { at, radius: tidyLength(0.25 * setting.size, setting) } } : at;
    this.finish([...repattern, { key: `fracture.0.${name}`, value }], confines ? "fracture.0.within" : "fracture.0");
  }

  /**
   * @param {Change[]} changes
   * @param {string} key
   */
  finish(changes, key) {
    this.editor.change(changes);
    this.choose("move");
    this.editor.holdIntact(false, true);
    this.editor.select(key);
  }

  /**
   * @param {import("../viewer/orbit.js").Ray} ray
   * @param {PointerEvent} event
   */
  async offerParts(ray, { offsetX, offsetY }) {
    const { editor, menu } = this;
    /** @type {{object: string, material: string, alone: boolean, lines: import("../viewer/guides.js").Lines} | null} */
    const picked = await ask(addressOf("/pick"), ray);
    this.closeMenu();
    if (!picked || this.current !== "part") return;
    editor.handles.outline = picked.lines;

    /** @type {(text: string, chooser: Table, settings: Table) => HTMLElement} */
    const option = (text, chooser, settings) =>
      make("button", { type: "button", onclick: () => this.givePart(chooser, settings, picked.alone) }, text);
    const materials =
      editor.keys.find(({ name }) => name === "material")?.children.find(({ name }) => name === "base")?.words ?? [];
    const own = { objects: [picked.object || "*"] };
    const alike = make("input", { type: "checkbox" });
    const choices = make("div", { className: "choices" });
    alike.onchange = () => {
      const chooser = alike.checked ? { materials: [picked.material] } : own;
      const options = materials.map((material) => option(titleOf(material), chooser, { material, fixed: null }));
      choices.replaceChildren(...options, option("Never breaks", chooser, { fixed: true, fracture: null }));
    };
    alike.dispatchEvent(new Event("change"));
    const wider = picked.material
      ? [make("label", {}, alike, ` All that has the material \u201c${picked.material}\u201d`)]
      : [];
    menu.replaceChildren(make("b", {}, picked.object || "The whole model"), choices, ...wider);
    menu.hidden = false;
    const { clientWidth, clientHeight } = editor.viewer.canvas;
    menu.style.left = `${Math.max(8, Math.min(offsetX + 24, clientWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(8, Math.min(offsetY - 24, clientHeight - menu.offsetHeight - 8))}px`;
  }

  /**
   * @param {Table} chooser Its objects or its materials.
   * @param {Table} settings
   * @param {boolean} isAlone Whether the model has no other object.
   */
  givePart(chooser, settings, isAlone) {
    const { keys, values, setting } = this.editor;
    /** @type {Table[]} */
    const parts = values["part"] ?? [];
    const chooses = (/** @type {Table} */ part) =>
      ["objects", "materials"].every((name) => String(part[name] ?? "") === String(chooser[name] ?? ""));
    const index = parts.findLastIndex(chooses);
    const key = keyIn("part", index < 0 ? parts.length : index);
    const entries = Object.entries(settings);
    /** @type {Change[]} */
    const changes =
      index < 0
        ? [{ key, value: { ...chooser, ...Object.fromEntries(entries.filter(([, value]) => value !== null)) } }]
        : entries.map(([name, value]) => ({ key: keyIn(key, name), value }));

    // With parts, each object is cut by itself, so a count of shards would be multiplied by that of the objects.
    const cut = values["fracture"]?.[0] ?? {};
    const children = keys.find(({ name }) => name === "fracture")?.children ?? [];
    const goesByCount =
      keysThatApply(children, cut).has("shard_size") &&
      ["shard_size", "size", "counts", "sites"].every((name) => !(name in cut));
    const resizes = parts.length === 0 && !isAlone && goesByCount && (values["fracture"] || !values["dynamic"]);
    const size = tidyLength((1.25 * setting.size) / Math.sqrt(Number(cut["shards"]) || 64), setting);
    if (resizes) changes.push(...changesToSet(children, "fracture.0", cut, "shard_size", size));
    this.editor.panel.opened.add(keyIn(key, "material"));
    this.finish(changes, key);
    if (resizes) announce(`Each object is now cut by itself, so the cut goes by a shard size of ${size} m`);
  }
}
