/**
 * Keeps elements from one drawing to the next, so that focus, typing and a press of the pointer outlive a change.
 * @template Item
 */
export class Keeper {
  constructor() {
    /** @type {Map<string, Item>} */
    this.before = new Map();
    /** @type {Map<string, Item>} */
    this.now = new Map();
  }

  /** Forgets what the last drawing did not ask for. */
  begin() {
    this.before = this.now;
    this.now = new Map();
  }

  /**
   * @template {Item} Kind
   * @param {string} id
   * @param {() => Kind} create
   */
  get(id, create) {
    const item = /** @type {Kind} */ (this.now.get(id) ?? this.before.get(id) ?? create());
    this.now.set(id, item);
    return item;
  }
}

/**
 * Unlike replaceChildren(), leaves alone those that stay.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, k) => {
    if (parent.children[k] !== child) parent.insertBefore(child, parent.children[k] ?? null);
  });
}
