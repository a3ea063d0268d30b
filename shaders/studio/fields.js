// The control for one key, chosen by what the key takes.

import { make, withAttributes } from "../viewer/dom.js";

/**
 * @typedef {import("./keys.js").Key} Key
 * @typedef {{control: HTMLElement, show: (value: any, usual: any) => void}} Field `usual` is in force when it has no value.
 * @typedef {(value: unknown) => void} Commit Null takes the key out.
 */

/** What is not a number is passed on as text, for the program to take or to explain. @param {string} text */
function numberOrText(text) {
  const number = Number(
    text
      .trim()
      .replace("\u2212", "-")
      .replace(/^(-?\d+),(\d{1,2})$/, "$1.$2"),
  );
  return text.trim() === "" ? null : Number.isFinite(number) ? number : text.trim();
}

/** @param {unknown} value */
function plainText(value) {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value) && value.every((item) => typeof item === "string" && !item.includes(",")))
    return value.join(", ");
  return typeof value === "object"
    ? JSON.stringify(value).replace(/"(?:\\.|[^"])*"|,/g, (part) => (part === "," ? ", " : part))
    : String(value);
}

/**
 * An input that shows a new value only if nothing has been typed over the old one.
 * @param {string} label
 * @param {(text: string) => void} changed
 */
function textBox(label, changed) {
  const input = make("input", { type: "text", spellcheck: false, ariaLabel: label });
  let shown = "";
  input.onchange = () => changed((shown = input.value));
  input.onkeydown = (event) => {
    if (event.key === "Escape") input.value = shown;
    if (event.key === "Escape" || event.key === "Enter") input.blur();
  };
  const show = (/** @type {unknown} */ value, /** @type {string} */ placeholder) => {
    if (input.value === shown && shown !== plainText(value)) input.value = plainText(value);
    shown = plainText(value);
    input.placeholder = placeholder;
  };
  return { input, show };
}

/** @type {(key: Key, usual: unknown) => string} */
const defaultText = (key, usual) => key.by_default || plainText(usual);

/** @type {(forms: Key[], commit: Commit) => Field} */
function textField(forms, commit) {
  const [key] = forms;
  const isText = key.type === "text" || key.type === "path";
  const parsed = (/** @type {string} */ text) => {
    if (isText && key.lengths.length === 0) return text.trim() || null;
    if (/^\s*[[{"]/.test(text) || (!isText && /^\s*(true|false)\s*$/.test(text))) {
      try {
        return JSON.parse(text);
      } catch {
        return text;
      }
    }
    if (key.lengths.length === 0 || !text.trim() || (key.takes_marker && !text.includes(",")))
      return numberOrText(text);
    return text.split(",").map((item) => (isText ? item.trim() : (numberOrText(item) ?? "")));
  };
  const box = textBox(key.name, (text) => commit(parsed(text)));
  return { control: box.input, show: (value, usual) => box.show(value, defaultText(key, usual)) };
}

/** A vector, or the corners of a box. @type {(key: Key, commit: Commit) => Field} */
function vectorField(key, commit) {
  const width = key.lengths.at(-1) ?? 3;
  const count = key.lengths.reduce((product, length) => product * length, 1);
  const boxes = Array.from({ length: count }, (_, k) =>
    textBox(`${key.name} ${"xyz"[k % width]}`, (text) => {
      const typed = numberOrText(text);
      if (typeof typed === "string" && key.takes_marker) return commit(typed);
      if (boxes.every(({ input }) => !input.value.trim())) return commit(null);
      const numbers = boxes.map(({ input }) => numberOrText(input.value) ?? (Number(input.placeholder) || 0));
      commit(count === width ? numbers : [numbers.slice(0, width), numbers.slice(width)]);
    }),
  );
  const control = make("div", { className: "vector" }, ...boxes.map(({ input }) => input));
  control.style.setProperty("--width", String(width));
  const show = (/** @type {any} */ value, /** @type {any} */ usual) =>
    boxes.forEach((box, k) => {
      const fallback = usual?.flat?.()[k];
      box.show(
        value?.flat()[k],
        typeof fallback === "number" ? String(Number(fallback.toPrecision(4))) : "xyz"[k % width],
      );
    });
  return { control, show };
}

/** @type {(key: Key, choices: (string | boolean)[], commit: Commit) => Field} */
function choiceField(key, choices, commit) {
  const label = (/** @type {unknown} */ choice) =>
    choice === true ? "yes" : choice === false ? "no" : String(choice).replaceAll("_", " ");
  const select = make(
    "select",
    { ariaLabel: key.name },
    new Option("", ""),
    ...choices.map((choice) => new Option(label(choice), String(choice))),
  );
  select.onchange = () => commit(choices[select.selectedIndex - 1] ?? null);
  select.options[0].hidden = key.required;
  const show = (/** @type {any} */ value, /** @type {any} */ usual) => {
    select.options[0].text =
      key.by_default || usual !== null ? `default: ${key.by_default || label(usual)}` : "default";
    select.value = String(value ?? "").toLowerCase();
  };
  return { control: select, show };
}

/** @type {(key: Key, commit: Commit) => Field} */
function switchField(key, commit) {
  const input = make("input", { type: "checkbox", role: "switch", ariaLabel: key.name });
  input.onchange = () => commit(input.checked);
  return { control: input, show: (value, usual) => (input.checked = Boolean(value ?? usual)) };
}

/** @type {(key: Key, commit: Commit) => Field} */
function wordsField(key, commit) {
  const boxes = key.words.map((value) => make("input", { type: "checkbox", value }));
  const control = make("div", { className: "chips" }, ...boxes.map((box) => make("label", {}, box, box.value)));
  withAttributes(control, { role: "group", "aria-label": key.name }).onchange = () => {
    const words = boxes.filter((box) => box.checked).map((box) => box.value);
    commit(words.length > 0 ? words : null);
  };
  return {
    control,
    show: (value, usual) => boxes.forEach((box) => (box.checked = [value ?? usual].flat().includes(box.value))),
  };
}

/** A recipe's colours are linear, and the browser's are sRGB. @type {(commit: Commit) => Field} */
function colorField(commit) {
  const input = make("input", { type: "color", ariaLabel: "color" });
  input.onchange = () =>
    commit([1, 3, 5].map((at) => Number(((parseInt(input.value.slice(at, at + 2), 16) / 255) ** 2.2).toFixed(3))));
  const hex = (/** @type {number} */ level) =>
    Math.round(255 * Math.max(0, Math.min(1, level)) ** (1 / 2.2))
      .toString(16)
      .padStart(2, "0");
  return {
    control: input,
    show: (value, usual) => (input.value = `#${(value ?? usual ?? [0, 0, 0]).map(hex).join("")}`),
  };
}

/**
 * A value that its usual control cannot show, such as a range or a marker's name, is shown as text.
 * @param {Key[]} forms
 * @param {unknown} value
 */
export function fieldKind(forms, value) {
  const [key] = forms;
  /** @type {(item: unknown, lengths: number[]) => boolean} */
  const fits = (item, [length, ...rest]) =>
    length === undefined
      ? typeof item === "number"
      : Array.isArray(item) && item.length === length && item.every((part) => fits(part, rest));
  if (forms.some((other) => other !== key && !other.is_range && other.type !== "table" && other.type !== key.type)) {
    return forms.every(({ type }) => type === "boolean" || type === "word") ? "choice" : "text";
  }
  if (key.type === "word") return key.lengths.length > 0 ? "words" : "choice";
  if (key.type === "boolean") return key.initial === null ? "choice" : "switch";
  if (key.type !== "number" && key.type !== "integer") return "text";
  if (key.lengths.includes(0) || (value !== undefined && !fits(value, key.lengths))) return "text";
  return key.lengths.length === 0 ? "number" : key.name === "color" ? "color" : "vector";
}

/** @type {(forms: Key[], kind: ReturnType<typeof fieldKind>, commit: Commit) => Field} */
export function fieldFor(forms, kind, commit) {
  const [key] = forms;
  if (kind === "words") return wordsField(key, commit);
  if (kind === "switch") return switchField(key, commit);
  if (kind === "color") return colorField(commit);
  if (kind === "vector") return vectorField(key, commit);
  if (kind !== "choice") return textField(forms, commit);
  return choiceField(
    key,
    forms.flatMap((form) => /** @type {(string | boolean)[]} */ (form.type === "boolean" ? [true, false] : form.words)),
    commit,
  );
}

/**
 * Lets a drag on a label change its number, which is committed when the pointer lets go.
 * @param {HTMLElement} label
 * @param {HTMLInputElement} input
 * @param {Key} key
 */
export function scrubWith(label, input, key) {
  label.classList.add("scrubs");
  label.onpointerdown = (press) => {
    const start = parseFloat(input.value || input.placeholder) || 0;
    const span = key.max - key.min;
    const stride =
      span <= 1 ? span / 200 : Math.max(Math.abs(start) / 100, key.type === "integer" ? 0.1 : start ? 0 : 0.01);
    let moved = false;
    label.setPointerCapture(press.pointerId);
    label.onpointermove = (event) => {
      moved ||= Math.abs(event.x - press.x) > 3;
      const number = Math.max(key.min, Math.min(key.max, start + (event.x - press.x) * stride));
      if (moved) input.value = String(key.type === "integer" ? Math.round(number) : Number(number.toPrecision(3)));
    };
    label.onlostpointercapture = () => {
      label.onpointermove = null;
      if (moved) input.dispatchEvent(new Event("change"));
      else input.focus();
    };
  };
}
