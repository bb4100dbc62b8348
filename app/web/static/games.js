// Starting a game at the table from the dungeon on the screen, and going back to a saved one.

import { askJson } from "./api.js";
import { $, alertBox, button, element, optionsFor } from "./dom.js";

export class Games {
  constructor(address) {
    this.address = address;
    $("deal").addEventListener("submit", (event) => {
      event.preventDefault();
      this.trying(() => this.start());
    });
    // Back from a game may bring the page out of the browser's cache, as it was when the game was started.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      $("deal-start").disabled = Boolean($("stage").ariaBusy);
      this.trying(() => this.list());
    });
    this.trying(() => this.list());
  }

  /** Until the next dungeon is shown, there is none to start from. */
  wait() {
    $("deal-start").disabled = true;
  }

  show({ playtest: offer }) {
    this.request = this.address.request();
    $("table").hidden = $("to-table").hidden = !offer;
    $("deal-start").disabled = !offer;
    if (!offer) return;
    const [exits, chosen] = [Object.entries(offer.exits), $("deal-exit").value];
    $("deal-exit").replaceChildren(...optionsFor(exits.map(([value, words]) => ({ value, title: `${value}: ${words}` }))));
    if (chosen in offer.exits) $("deal-exit").value = chosen;
    $("deal-exit-field").hidden = !exits.length;
    $("deal-hidden-field").hidden = !offer.flag;
    this.party = localStorage.getItem("party file");
    $("deal-party-field").hidden = !this.party;
  }

  async trying(task) {
    $("table-notice").replaceChildren();
    await task().catch(({ message }) => $("table-notice").replaceChildren(alertBox(message)));
  }

  async start() {
    const query = new URLSearchParams(this.request.query);
    const ticked = (id) => $(id).checked && !$(`${id}-field`).hidden;
    if ($("deal-exit").value) query.set("exit", $("deal-exit").value);
    if (ticked("deal-hidden")) query.set("hidden-flag", "1");
    if (ticked("deal-party")) query.set("party", this.party);
    $("deal-start").disabled = true;
    try {
      const { key } = await askJson("games", { query, body: this.request.body ?? new FormData() });
      location.href = `/play/${key}#invite`;
    } catch (error) {
      $("deal-start").disabled = false;
      throw error;
    }
  }

  async list() {
    const entry = ({ key, title, played, summary }) => {
      const remove = async () => {
        if (!confirm(`Delete this game of ${title} for good?`)) return;
        await askJson(`games/${key}/delete`, { body: "{}" });
        await this.list();
      };
      const when = new Date(played).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const words = element("p", {}, element("a", { href: `/play/${key}` }, title), " ", element("span", { class: "hint" }, `${when}. ${summary}`));
      return element("li", { class: "row" }, words, button({ "aria-label": `Delete ${title}`, onclick: () => this.trying(remove) }, "Delete"));
    };
    $("saved-games").replaceChildren(...(await askJson("games")).map(entry));
  }
}
