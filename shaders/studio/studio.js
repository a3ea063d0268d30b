import { element, messageOf, showFault } from "../viewer/dom.js";
import { Editor } from "./editor.js";

async function startStudio() {
  await new Editor(JSON.parse(element("keys", HTMLScriptElement).text)).start();
}

startStudio().catch((error) => showFault(`Cannot start the studio: ${messageOf(error)}`));
