// What a click on the model does.

import { element, make } from "../viewer/dom.js";
import { along, unit } from "../viewer/space.js";
import { changesToSet, keyIn, keysThatApply, titleOf } from "./keys.js";
import { addressOf, ask } from "./link.js";
import { onPlane } from "./raycast.js";
import { ballAimedAt, boxAround, boxUnder, chargeAt, tidyLength, tidyPoint } from "./starters.js";

/**
 * @typedef {import("./keys.js").Change} Change
 * @typedef {import("./keys.js").Table} Table
 */

/** Of the model's height: a click below this anchors all of its base. */
const BASE_SHARE = 0.12;

export class Tools {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.current = "move";
    this.buttons = [...element("tools", HTMLElement).querySelectorAll("button")];
    for (const button of this.buttons) button.onclick = () => this.choose(button.value === this.current ? "move" : button.value);
    editor.viewer.orbit.onTap = (event) => this.tap(event);
    this.menu = element("object-menu", HTMLElement);
  }

  /** @param {string} tool */
  choose(tool) {
    this.current = tool;
    this.closeMenu();
    for (const button of this.buttons) button.ariaPressed = String(button.value === tool);
    element("scene", HTMLElement).dataset["tool"] = tool;
    element("hint", HTMLElement).textContent = this.buttons.find(({ value }) => value === tool)?.dataset["hint"] ?? "";
    this.editor.holdIntact(false);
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
    if (current === "charge") this.place("force", chargeAt(at, setting));
    if (current === "wind") {
      const axis = unit(camera.right).map((part) => Number(part.toFixed(2)));
      this.place("force", { type: "wind", at: tidyPoint(at, setting), radius: tidyLength(0.6 * setting.size, setting), axis });
    }
    // Mostly square to the surface, or the ball would hide its own aim.
    if (current === "ball" && hit) this.place("projectile", ballAimedAt(at, along(hit.normal, ray.direction, -0.15), setting));
    if (current === "focus" || current === "region") this.shapeCut(tidyPoint(at, setting), current === "region");
  }

  /**
   * @param {string} name
   * @param {Table} table
   */
  place(name, table) {
    const { values } = this.editor;
    // A bare mesh has a blast with no settings. Once the break is directed, the model stands until something hits it.
    const isBare = JSON.stringify(values["force"]) === '[{"type":"explosion"}]' && !["bonds", "hold", "projectile"].some((key) => key in values);
    const takesOver = isBare && name !== "anchor";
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
    const repattern = keysThatApply(children, cut).has(name) ? [] : changesToSet(children, "fracture.0", cut, "pattern", "impact");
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
    /** @type {{object: string, material: string, lines: import("../viewer/guides.js").Lines} | null} */
    const picked = await ask(addressOf("/pick"), ray);
    this.closeMenu();
    if (!picked || this.current !== "part") return;
    editor.handles.outline = picked.lines;

    /** @type {(text: string, chooser: Table, settings: Table) => HTMLElement} */
    const option = (text, chooser, settings) => make("button", { type: "button", onclick: () => this.givePart(chooser, settings) }, text);
    const materials = editor.keys.find(({ name }) => name === "material")?.children.find(({ name }) => name === "base")?.words ?? [];
    const own = { objects: [picked.object || "*"] };
    const alike = make("input", { type: "checkbox" });
    const choices = make("div", { className: "choices" });
    alike.onchange = () => {
      const chooser = alike.checked ? { materials: [picked.material] } : own;
      const options = materials.map((material) => option(titleOf(material), chooser, { material, fixed: null }));
      choices.replaceChildren(...options, option("Never breaks", chooser, { fixed: true, fracture: null }));
    };
    alike.dispatchEvent(new Event("change"));
    const wider = picked.material ? [make("label", {}, alike, ` All that has the material \u201c${picked.material}\u201d`)] : [];
    menu.replaceChildren(make("b", {}, picked.object || "The whole model"), choices, ...wider);
    menu.hidden = false;
    const { clientWidth, clientHeight } = editor.viewer.canvas;
    menu.style.left = `${Math.max(8, Math.min(offsetX + 24, clientWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(8, Math.min(offsetY - 24, clientHeight - menu.offsetHeight - 8))}px`;
  }

  /**
   * @param {Table} chooser Its objects or its materials.
   * @param {Table} settings
   */
  givePart(chooser, settings) {
    const { values } = this.editor;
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
    this.finish(changes, key);
  }
}
