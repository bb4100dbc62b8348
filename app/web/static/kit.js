// The kit: what there is to print, a look at its pages, and the downloads.

import { askBlob, askJson, download, latestOnly, pause } from "./api.js";
import { $, alertBox, button, capital, counted, element, optionsFor, showBlob } from "./dom.js";

const SETTLE = 300; // milliseconds, so that a dungeon that is rolled past gets no kit
const KIT_FILES = [
  { value: "kit/dungeon.json", title: "Dungeon file (JSON)" },
  { value: "map.png", title: "Map as PNG" },
  { value: "map.svg", title: "Map as SVG" },
  { value: "map.pdf", title: "Map as PDF" },
];
const EXPORTS = {
  uvtt: "Universal VTT",
  foundry: "Foundry scene",
  tiled: "Tiled map",
  image: "Battle map pictures",
  text: "Text grid",
  graphml: "GraphML",
};

const titleOf = (name) => capital(name.replace(".pdf", "").replaceAll("-", " "));

export class Kit {
  constructor(address, formats, onRefusal) {
    Object.assign(this, { address, onRefusal, latest: latestOnly(), latestPage: latestOnly() });
    const exports = formats.map((format) => ({ value: `export/${format}`, title: EXPORTS[format] ?? format }));
    $("export").append(...optionsFor([...KIT_FILES, ...exports]));
    $("zip").addEventListener("click", () => download("kit.zip", address.request(), $("zip"), $("kit-notice")));
    $("save-export").addEventListener("click", () => {
      const route = $("export").value;
      const forPlayers = route.startsWith("map") && address.get("view") === "player";
      download(route, forPlayers ? address.request("view") : address.request(), $("save-export"), $("export-notice"));
    });
    $("viewer-back").addEventListener("click", () => this.turn(-1));
    $("viewer-next").addEventListener("click", () => this.turn(1));
    $("viewer-close").addEventListener("click", () => $("viewer").close());
    $("viewer").addEventListener("click", ({ target }) => target === $("viewer") && $("viewer").close());
    $("viewer").addEventListener("keydown", ({ key }) => this.turn({ ArrowLeft: -1, ArrowRight: 1 }[key]));
  }

  show({ table, settings }) {
    const { address } = this;
    const request = address.request();
    $("inches").textContent = `${table.map(Math.ceil).join(" × ")} in`;
    $("centimetres").textContent = `${table.map((side) => Math.ceil(side * 2.54)).join(" × ")} cm`;
    const boxed = settings.tiles.length > 0;
    $("paper").textContent = `of ${capital(address.value("paper"))}${boxed ? ", with your box" : ""}`;
    if (String(request.query) === String(this.shown?.query) && request.body === this.shown.body) return;
    this.shown = request;
    this.allow(true);
    $("documents").inert = true;
    $("sheets").textContent = "Counting…";
    $("kit").ariaBusy = "true";
    const refused = (refusal) => {
      this.clear();
      this.onRefusal(refusal);
    };
    this.latest((signal) => this.list(request, signal), refused);
  }

  /** While the settings stand refused, there is no kit. */
  clear() {
    this.latest();
    this.shown = $("kit").ariaBusy = null;
    $("sheets").textContent = $("inches").textContent = "–";
    $("paper").textContent = $("centimetres").textContent = "";
    $("documents").replaceChildren();
    this.allow(false);
  }

  allow(allowed) {
    $("zip").disabled = !allowed;
    $("kit-notice").replaceChildren();
    $("export-notice").replaceChildren();
  }

  async list(request, signal) {
    await pause(SETTLE, signal);
    const { sheets, pages, optional, unprintable } = await askJson("kit", request, signal);
    this.optional = optional;
    const documents = Object.entries(sheets);
    this.pages = Object.entries(pages).flatMap(([name, count]) => Array.from({ length: count }, (_, n) => [name, n + 1, count]));
    const needed = documents.reduce((sum, [name, count]) => sum + (optional.includes(name) ? 0 : count), 0);
    $("sheets").textContent = counted(needed, "sheet");
    $("documents").replaceChildren(...documents.map(([name, count]) => this.entry(name, count)));
    $("kit").ariaBusy = null;
    $("documents").inert = false;
    if (unprintable.length) {
      $("kit-notice").append(alertBox(`The typeface lacks letters of “${unprintable[0]}”. They will print as boxes.`));
    }
    for (const [index, [name]] of documents.entries()) {
      const sources = await askJson(`kit/${name}/thumbnails`, request, signal);
      const images = sources.map((src, n) => element("img", { src, alt: "", "data-page": n + 1 }));
      $("documents").children[index].querySelector(".pages").append(...images);
    }
  }

  entry(name, count) {
    const save = ({ target }) => download(`kit/${name}`, this.address.request(), target, $("kit-notice"));
    const look = ({ target }) => {
      this.at = this.pages.findIndex(([each, number]) => each === name && number === Number(target.dataset.page ?? 1));
      $("viewer-page").removeAttribute("src");
      $("viewer").showModal();
      this.turn(0);
    };
    const length = counted(count, "sheet") + (this.optional.includes(name) ? ", optional" : "");
    const words = [element("b", {}, titleOf(name)), element("span", { class: "hint" }, length)];
    return element(
      "li",
      {},
      element("div", { class: "row" }, words, button({ "aria-label": `Download the ${name.replace(".pdf", "")} PDF`, onclick: save }, "PDF ↓")),
      button({ class: "pages", "aria-label": `Look through ${name}`, onclick: look }),
    );
  }

  turn(step) {
    if (step === undefined) return;
    this.at = (this.at + step + this.pages.length) % this.pages.length;
    const [name, number, count] = this.pages[this.at];
    $("viewer-title").textContent = $("viewer-page").alt = `${titleOf(name)}, page ${number} of ${count}`;
    this.latestPage(
      async (signal) => showBlob($("viewer-page"), await askBlob(`kit/${name}/${number}.png`, this.shown, signal)),
      (refusal) => ($("viewer-title").textContent = refusal.message),
    );
  }
}
