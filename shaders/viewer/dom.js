/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has lost its element "${id}"`);
  return found;
}

/**
 * Text is never read as markup, so names from a model are safe in it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} tag */
export const makeSvg = (tag) => /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));

/**
 * @template {Element} T
 * @param {T} target
 * @param {Record<string, string | number>} attributes
 */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
  return target;
}

/** Whether keys that are pressed there are text. @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && ["text", "search"].includes(target.type));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Covers the picture with a message, or with none uncovers it. @param {string} message */
export function showFault(message) {
  const fault = element("fault", HTMLElement);
  fault.textContent = message;
  fault.hidden = !message;
}
