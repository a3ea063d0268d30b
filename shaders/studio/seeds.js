import { element, make } from "../viewer/dom.js";
import { addressOf } from "./link.js";

const SEEDS_SHOWN = 6;

/** A strip of small pictures of how the recipe ends with other seeds. They are baked only while it is open. */
export class Seeds {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.strip = element("seeds", HTMLElement);
    /** @type {{seed: number, button: HTMLButtonElement, image: HTMLImageElement}[]} */
    this.tiles = [];
    const opener = element("show-seeds", HTMLButtonElement);
    opener.onclick = () => {
      this.strip.hidden = !this.strip.hidden;
      opener.ariaPressed = String(!this.strip.hidden);
      this.offer(Math.max(1, this.seed - ((this.seed - 1) % SEEDS_SHOWN)));
    };
    element("earlier-seeds", HTMLButtonElement).onclick = () =>
      this.offer(Math.max(1, this.tiles[0].seed - SEEDS_SHOWN));
    element("later-seeds", HTMLButtonElement).onclick = () => this.offer(this.tiles[0].seed + SEEDS_SHOWN);
  }

  get seed() {
    return Math.round(Number(this.editor.values["seed"] ?? 1)) || 0;
  }

  /** @param {number} first */
  offer(first) {
    const seeds = Array.from({ length: this.strip.hidden ? 0 : SEEDS_SHOWN }, (_, k) => first + k);
    this.tiles = seeds.map((seed) => {
      const image = make("img", { alt: "", hidden: true });
      const onclick = () => this.editor.change([{ key: "seed", value: seed }]);
      return {
        seed,
        image,
        button: make(
          "button",
          { type: "button", ariaLabel: `Seed ${seed}`, onclick },
          image,
          make("span", {}, String(seed)),
        ),
      };
    });
    element("seed-tiles", HTMLElement).replaceChildren(...this.tiles.map(({ button }) => button));
    this.editor.order("/seeds", { seeds });
  }

  /** @param {import("./link.js").State} state */
  draw({ seeds, seed_set }) {
    for (const { seed, button, image } of this.tiles) {
      const drawn = seeds.find((other) => other.seed === seed);
      button.ariaPressed = String(seed === this.seed);
      button.className = !drawn ? "waiting" : drawn.failed ? "failed" : "";
      button.title = drawn?.failed ? "This seed fails; choose it to see why" : "";
      const address = addressOf("/seed", { seed, set: seed_set });
      if (!drawn || drawn.failed || image.getAttribute("src") === address) continue;
      image.src = address;
      image.hidden = false;
    }
  }
}
