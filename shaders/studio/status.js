// What the studio says of the recipe and its bake, around the picture.

import { element, make } from "../viewer/dom.js";

/**
 * @typedef {{label: string, key: string, value: number, text: string, limit: number | null, limit_text: string}} Meter
 * @typedef {import("../viewer/stage.js").Motion & {meters: Meter[], seconds: Record<string, number>, reused: string[]}} LiveMotion
 */

/** @type {Record<string, string>} */
const STAGE_NAMES = {
  read: "Reading",
  fracture: "Cutting",
  simulate: "Simulating",
  encode: "Encoding",
  write: "Finishing",
};

/** @param {import("./link.js").State} state */
export function drawStatus(state) {
  const name = state.path.split(/[\\/]/).at(-1) ?? "";
  document.title = `${state.saved ? "" : "\u2022 "}${name} \u2013 shatter studio`;
  Object.assign(element("name", HTMLElement), { textContent: name, title: state.path });
  element("unsaved", HTMLElement).hidden = state.saved;
  element("undo", HTMLButtonElement).disabled = !state.can_undo;
  element("redo", HTMLButtonElement).disabled = !state.can_redo;
  element("save", HTMLButtonElement).disabled = state.saved;
  Object.assign(element("export", HTMLButtonElement), {
    disabled: Boolean(state.exporting),
    title: `Saves the recipe, and bakes it into ${state.folder}`,
  });
  element("conflict", HTMLElement).hidden = !state.conflict;

  const work = state.exporting ?? state.baking;
  element("work", HTMLElement).hidden = !work;
  if (!work) return;
  element("stage", HTMLElement).textContent =
    `${state.exporting ? "Export: " : ""}${STAGE_NAMES[work.stage] ?? "Baking"}`;
  element("progress", HTMLProgressElement).value = work.fraction;
}

/**
 * @param {LiveMotion} motion
 * @param {(key: string) => void} reveal
 */
export function drawFigures({ meters, warnings }, reveal) {
  const tiles = meters.map(({ label, key, value, text, limit, limit_text }) => {
    const isOver = limit !== null && value > limit;
    const title = limit === null ? `Set ${key} to limit it` : `${isOver ? "Over" : "Within"} ${key}`;
    const figure = make("span", {}, make("b", {}, text), limit === null ? "" : ` / ${limit_text}`);
    const tile = make(
      "button",
      { type: "button", className: isOver ? "meter over" : "meter", title, onclick: () => reveal(key) },
      make("small", {}, label),
      figure,
    );
    if (limit !== null)
      tile.append(make("progress", { value: limit > 0 ? Math.min(1, value / limit) : Number(isOver) }));
    return tile;
  });
  element("meters", HTMLElement).replaceChildren(...tiles);
  element("warnings", HTMLElement).hidden = warnings.length === 0;
  element("warning-count", HTMLElement).textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
  element("warning-list", HTMLElement).replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeTimer;

/**
 * Bad news stays until it is clicked, or other news comes.
 * @param {string} text
 * @param {boolean} isBad
 */
export function announce(text, isBad = false) {
  const notice = element("notice", HTMLElement);
  Object.assign(notice, {
    textContent: text,
    hidden: !text,
    className: isBad ? "banner bad" : "banner good",
    onclick: () => announce(""),
  });
  clearTimeout(noticeTimer);
  if (!isBad) noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}
