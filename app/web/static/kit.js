// The kit: what there is to print, a look at its pages, and the downloads.

import { askBlob, askJson, download, latestOnly, pause, retryBox } from "./api.js";
import { $, alertBox, button, capital, counted, element, optionsFor, showBlob } from "./dom.js";

const SETTLE = 300; // milliseconds, so that a dungeon that is rolled past gets no kit
const MAPS = { host: "Host’s map", player: "Players’ map", assembly: "Assembly map" };
const MAP_FORMATS = ["png", "svg", "pdf"];
const SET_LOOKS = ["paper", "margin", "theme", "scale"];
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
    const maps = MAP_FORMATS.map((format) => ({ value: `map.${format}`, title: "Map" }));
    $("export").append(...optionsFor([{ value: "kit/dungeon.json", title: "Dungeon file (JSON)" }, ...maps, ...exports]));
    $("zip").addEventListener("click", () => this.save("kit.zip", $("zip"), $("kit-notice")));
    $("save-export").addEventListener("click", () => {
      const route = $("export").value;
      this.save(route, $("save-export"), $("export-notice"), ...(route.startsWith("map") ? ["view", "level"] : []));
    });
    $("export").addEventListener("change", () => this.noteSize());
    $("viewer-back").addEventListener("click", () => this.turn(-1));
    $("viewer-next").addEventListener("click", () => this.turn(1));
    $("viewer-close").addEventListener("click", () => $("viewer").close());
    $("viewer").addEventListener("click", ({ target }) => target === $("viewer") && $("viewer").close());
    $("viewer").addEventListener("keydown", ({ key }) => this.turn({ ArrowLeft: -1, ArrowRight: 1 }[key]));
  }

  /** A download is of the dungeon on the screen. One that is asked for while another is on its way waits for that. */
  save(route, pressed, notice, ...also) {
    const request = () => {
      const asked = this.address.request(...also);
      // The dungeon's file is the same without the games, and need not wait for them.
      if (route === "kit/dungeon.json") asked.query.delete("playtest");
      if (route.startsWith("export/") && !$("export-size").hidden && $("export-pixels").value) asked.query.set("pixels", $("export-pixels").value);
      return asked;
    };
    download(route, this.arrived.then((shown) => shown && request()), pressed, notice);
  }

  /** Another dungeon has been asked for. */
  wait() {
    if (!this.onArrival) this.arrived = new Promise((resolve) => (this.onArrival = resolve));
  }

  arrive(shown) {
    this.onArrival?.(shown);
    this.onArrival = null;
  }

  show({ table, settings, size_notes: sizeNotes }) {
    const { address } = this;
    const request = address.request();
    this.arrive(true);
    $("inches").textContent = `${table.map(Math.ceil).join(" × ")} in`;
    $("centimetres").textContent = `${table.map((side) => Math.ceil(side * 2.54)).join(" × ")} cm`;
    const boxed = settings.tiles.length > 0 && !address.ticked("quick");
    $("paper").textContent = `of ${capital(address.value("paper"))}${boxed ? ", with your box" : ""}`;
    for (const format of MAP_FORMATS) {
      const title = `${MAPS[address.get("view") ?? "host"]} as ${format.toUpperCase()}`;
      $("export").querySelector(`[value="map.${format}"]`).textContent = title;
    }
    this.offerSets(settings.tiles);
    this.sizeNotes = sizeNotes;
    this.noteSize();
    if (String(request.query) !== String(this.shown?.query) || request.body !== this.shown.body) this.count(request);
  }

  /** A level that is too long for the usual picture says so before it is exported, and offers another size. */
  noteSize() {
    const notes = this.sizeNotes?.[$("export").value.replace("export/", "")] ?? [];
    $("size-notes").textContent = notes.join(" ");
    $("export-size").hidden = !notes.length;
  }

  count(request) {
    this.shown = request;
    this.allow();
    $("documents").inert = true;
    const playing = request.query.has("playtest") && this.address.ticked("playtest");
    $("sheets").textContent = playing ? "Playing…" : "Counting…";
    $("work").textContent = "–";
    $("kit-wait").hidden = !playing;
    $("kit").ariaBusy = "true";
    const refused = (refusal) => {
      this.clear(refusal.passing ? null : "what is shown in red is mended");
      if (refusal.passing) $("kit-notice").append(retryBox(refusal, () => this.count(request)));
      else this.onRefusal(refusal);
    };
    this.latest((signal) => this.list(request, signal), refused);
  }

  /** A dungeon from a box needs its set, which is printed once. */
  offerSets(names) {
    const { address } = this;
    const shipped = address.options.get("tiles").choices.filter(({ value }) => names.includes(value));
    const offer = ({ value, title }) => {
      const query = new URLSearchParams(SET_LOOKS.map((flag) => [flag, address.value(flag)]));
      const onclick = ({ target }) => download(`tileset/${value}.zip`, { query }, target, $("kit-notice"));
      return button({ class: "wide", onclick }, `Download the ${title} set (zip)`);
    };
    const hint = element("p", { class: "hint" }, "Print a set once. It serves every dungeon after that.");
    $("sets").replaceChildren(...shipped.map(offer), ...(shipped.length ? [hint] : []));
  }

  /** There is no kit to show. `until` says what its downloads wait for, if they must. */
  clear(until) {
    this.latest();
    this.shown = $("kit").ariaBusy = null;
    $("sheets").textContent = $("work").textContent = "–";
    $("kit-wait").hidden = true;
    $("paper").textContent = "";
    $("documents").replaceChildren();
    if (until) {
      $("inches").textContent = "–";
      $("centimetres").textContent = "";
      this.sizeNotes = null;
      this.noteSize();
    }
    this.allow(until);
  }

  allow(until = null) {
    $("zip").disabled = $("save-export").disabled = Boolean(until);
    $("why-not").textContent = $("why-no-export").textContent = until ? `There is nothing to download until ${until}.` : "";
    $("kit-notice").replaceChildren();
    $("export-notice").replaceChildren();
  }

  async list(request, signal) {
    await pause(SETTLE, signal);
    const { sheets, pages, optional, unprintable, minutes } = await askJson("kit", request, signal);
    Object.assign(this, { optional, minutes });
    const documents = Object.entries(sheets);
    this.pages = Object.entries(pages).flatMap(([name, count]) => Array.from({ length: count }, (_, n) => [name, n + 1, count]));
    const needed = (each) => documents.reduce((sum, [name]) => sum + (optional.includes(name) ? 0 : each[name]), 0);
    $("sheets").textContent = counted(needed(sheets), "sheet");
    $("work").textContent = counted(needed(minutes), "minute");
    $("documents").replaceChildren(...documents.map(([name, count]) => this.entry(name, count)));
    $("kit").ariaBusy = null;
    $("kit-wait").hidden = true;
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
    const save = ({ target }) => this.save(`kit/${name}`, target, $("kit-notice"));
    const look = ({ target }) => {
      this.at = this.pages.findIndex(([each, number]) => each === name && number === Number(target.dataset.page ?? 1));
      $("viewer-page").removeAttribute("src");
      $("viewer").showModal();
      this.turn(0);
    };
    const work = this.minutes[name] ? `, ${this.minutes[name]} min` : "";
    const length = counted(count, "sheet") + work + (this.optional.includes(name) ? ", optional" : "");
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
