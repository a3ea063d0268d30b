import { element, make, messageOf, showFault } from "./dom.js";
import { Viewer } from "./viewer.js";

async function startPage() {
  const bake = /** @type {import("./stage.js").Model & import("./stage.js").Motion} */ (
    JSON.parse(element("bake", HTMLScriptElement).text)
  );
  document.title = element("name", HTMLElement).textContent = bake.name;
  element("figures", HTMLElement).append(
    ...bake.figures.flatMap(([label, value]) => [make("dt", {}, label), make("dd", {}, value)]),
  );
  element("warnings", HTMLElement).append(...bake.warnings.map((warning) => make("li", {}, warning)));
  element("facts", HTMLDetailsElement).open = matchMedia("(min-width: 901px) and (min-height: 501px)").matches;
  await new Viewer().show(bake, bake);
}

startPage().catch((error) => showFault(`Cannot show the bake: ${messageOf(error)}`));
