// The strip of other seeds, to pick from by eye.

import { randomSeed } from "./address.js";
import { Refusal, askBlob, latestOnly, pause } from "./api.js";
import { $, button, element, showBlob } from "./dom.js";

const LENGTH = 5;
const SETTLE = 150; // milliseconds, so that a run of changes draws only the last

export class Strip {
  constructor(address) {
    this.address = address;
    this.latest = latestOnly();
    this.buttons = Array.from({ length: LENGTH }, () => {
      const pick = () => address.go({ seed: seed.dataset.seed, restock: null });
      const seed = button({ class: "seed", onclick: pick }, element("img", { alt: "" }));
      return seed;
    });
    $("strip").append(...this.buttons, button({ class: "more", onclick: () => this.deal() }, "More seeds"));
    this.number();
  }

  number() {
    for (const seed of this.buttons) {
      seed.dataset.seed = randomSeed();
      seed.title = seed.ariaLabel = `Seed ${seed.dataset.seed}`;
    }
    this.drawn = null;
  }

  deal() {
    this.number();
    this.show();
  }

  /** The seeds stay while the host compares them. Their pictures follow the settings. */
  show(dungeon) {
    const { address } = this;
    // A picture would show rivals every route of the seed that they then pick.
    if (dungeon) this.secret = (address.get("view") ?? dungeon.usual_view) === "player" && dungeon.usual_view === "player";
    const { query, body } = address.request();
    for (const [flag, option] of address.options) {
      const moot = ["seed", "restock", "name"].includes(flag) || (option.printing && !["theme", "scale"].includes(flag));
      if (moot) query.delete(flag);
    }
    for (const seed of this.buttons) seed.ariaPressed = String(seed.dataset.seed === address.get("seed"));
    $("strip").hidden = Boolean(address.file) || this.secret;
    if ($("strip").hidden) this.stop();
    else if (this.drawn !== String(query) || this.body !== body) this.latest((signal) => this.draw(query, body, signal));
  }

  stop() {
    this.drawn = null;
    this.latest();
  }

  /** One at a time, so that the browser always has a connection free for the map. */
  async draw(query, body, signal) {
    Object.assign(this, { drawn: String(query), body });
    for (const seed of this.buttons) seed.firstChild.removeAttribute("src");
    await pause(SETTLE, signal);
    for (const seed of this.buttons) {
      query.set("seed", seed.dataset.seed);
      try {
        showBlob(seed.firstChild, await askBlob("miniature.png", { query, body }, signal));
      } catch (error) {
        // On a tight table one seed may fail where the next does not. Picking it shows why.
        if (!(error instanceof Refusal)) throw error;
      }
    }
  }
}
