// The playtest panel. A result is filed under its dungeon and its terms, and shows only while both are on the screen.

import { Refusal, askJson, askLines, download, latestOnly, retryBox } from "./api.js";
import { $, alertBox, button, element, optionsFor } from "./dom.js";
import { findings, heatMaps } from "./findings.js";
import { Theatre } from "./theatre.js";

const GAMES = { 50: "50, a glance", 200: "200, quick", 1000: "1,000, thorough", 5000: "5,000, very slow" };
const USUAL = { games: "200", exit: "A" };
const TICKS = ["hidden-flag", "my-party"];
const KEPT = 8;

function stored(storage, name) {
  try {
    return JSON.parse(storage.getItem(name));
  } catch {
    return null;
  }
}

export class Playtest {
  constructor(address) {
    Object.assign(this, { address, latest: latestOnly(), latestHeat: latestOnly() });
    this.results = new Map(stored(sessionStorage, "playtests"));
    this.theatre = new Theatre(address, (number, signal) => this.game(number, signal));
    $("games").append(...optionsFor(Object.entries(GAMES).map(([value, title]) => ({ value, title }))));
    $("trial").addEventListener("change", ({ target: { id, value, checked } }) => {
      address.amend({ [id]: TICKS.includes(id) ? (checked ? "1" : null) : value === USUAL[id] ? null : value });
      this.refresh();
    });
    $("trial").addEventListener("submit", (event) => {
      event.preventDefault();
      this.onceShown(() => this.play());
    });
    $("watch").addEventListener("click", () => this.onceShown(() => this.theatre.open()));
    $("fairest").addEventListener("click", () => this.onceShown(() => this.search()));
    $("stop").addEventListener("click", () => {
      this.stop("Stopped.");
      $("play").focus();
    });
    // The party may be changed in another tab, or on a page that Back has just left.
    for (const name of ["storage", "pageshow"]) addEventListener(name, () => this.offer && this.refresh());
    addEventListener("pagehide", () => this.stop());
  }

  /** Another dungeon has been asked for. A press from now on is meant for that one. */
  wait() {
    this.waiting ??= () => {};
    if (!this.address.get("watch")) this.theatre.close();
  }

  onceShown(task) {
    if (this.waiting) this.waiting = task;
    else task();
  }

  show({ name, playtest: offer }) {
    const { waiting } = this;
    if (offer?.dungeon !== this.offer?.dungeon) this.stop(this.running && "Stopped, since the dungeon changed.");
    Object.assign(this, { offer, name, request: this.address.request(), waiting: null });
    $("playtest").hidden = false;
    $("trial").hidden = $("to-playtest").hidden = !offer;
    $("no-playtest").hidden = Boolean(offer);
    if (!offer) return this.withdraw();
    $("fairest").hidden = !offer.rivals || this.address.source !== "seed" || Boolean(this.address.get("restock"));
    $("exit").replaceChildren(...optionsFor(Object.entries(offer.exits).map(([value, words]) => ({ value, title: `${value}: ${words}` }))));
    this.refresh();
    if (this.theme !== this.address.value("theme")) this.present();
    this.theatre.show(name, offer.dungeon);
    waiting?.();
  }

  /** There is no dungeon. */
  clear() {
    this.offer = this.waiting = null;
    $("playtest").hidden = $("to-playtest").hidden = true;
    this.stop();
    this.withdraw();
  }

  withdraw() {
    this.key = null;
    this.present();
    this.address.amend({ watch: null });
    this.theatre.close();
  }

  /** Set the controls from the address, and show the result that goes with them. */
  refresh() {
    const { address, offer } = this;
    const party = stored(localStorage, "party file");
    for (const [id, usual] of Object.entries(USUAL)) {
      $(id).value = address.get(id) ?? usual;
      if (!$(id).value) $(id).value = usual;
    }
    for (const id of TICKS) $(id).checked = address.ticked(id);
    $("exit-field").hidden = !$("exit").value;
    $("hidden-flag-field").hidden = !offer.flag;
    $("my-party-field").hidden = !party;
    $("my-party-name").textContent = `Seat my party, ${party?.name}`;
    this.terms = {
      ...($("exit").value && { exit: $("exit").value }),
      ...(offer.flag && $("hidden-flag").checked && { "hidden-flag": "1" }),
      ...(party && $("my-party").checked && { party: JSON.stringify(party) }),
    };
    const key = JSON.stringify([offer.dungeon, $("games").value, this.terms, address.own.map(({ id }) => id)]);
    if (key === this.key) return;
    // A search plays on its own terms, so these are nothing to it.
    if (this.running === "games") this.stop("Stopped, since the games were changed.");
    else if (!this.running && offer.dungeon === this.keyed) this.stop();
    Object.assign(this, { key, keyed: offer.dungeon });
    this.present();
  }

  asked(more) {
    const { query, body } = this.request;
    return { query: new URLSearchParams([...query, ...Object.entries(more)]), body };
  }

  game(game, signal) {
    return Promise.all([askJson("playtest/board", this.asked({}), signal), askJson("playtest/game", this.asked({ ...this.terms, game }), signal)]);
  }

  play() {
    const [{ key }, games] = [this, Number($("games").value)];
    this.follow("games", "playtest/progress", { ...this.terms, games }, ({ played, report }) => {
      if (report) this.finish(key, report);
      else this.count(played, games);
    });
  }

  /** As `--fairest` does. The seed that it finds is a step that Back undoes. */
  search() {
    if ($("fairest").hidden) return;
    this.follow("search", "playtest/fairest", {}, ({ dropped, played, games, found }) => {
      if (!found) return this.count(played, games, dropped ? `${dropped} uneven so far. Dungeon ${dropped + 1}: ` : "");
      this.busy(false);
      this.found = found;
      this.present();
      if (found.dungeon === this.offer.dungeon) $("status").textContent = found.words;
      else this.address.go({ seed: found.seed });
    });
  }

  /** Pass each line of a route's news to `hear`, until that ends the run. */
  follow(run, route, terms, hear) {
    if (this.running) return;
    this.busy(run);
    $("progress").removeAttribute("value");
    $("played").textContent = "Waiting for the bots…";
    const task = async (signal) => {
      for await (const news of askLines(route, this.asked(terms), signal)) {
        if (news.error) throw new Refusal(news, true);
        hear(news);
        if (!this.running) return;
      }
      throw new Refusal({ error: "Delvekit stopped answering before the games were over." }, true);
    };
    this.latest(task, (refusal) => {
      this.busy(false);
      const again = () => this.onceShown(() => (run === "search" ? this.search() : this.play()));
      $("playtest-notice").append(refusal.passing ? retryBox(refusal, again) : alertBox(refusal.message));
    });
  }

  count(played, games, before = "") {
    if (played) Object.assign($("progress"), { max: games, value: played });
    $("played").textContent = played ? `${before}${played.toLocaleString("en")} of ${games.toLocaleString("en")} games` : "Setting out the pieces…";
  }

  finish(key, report) {
    this.busy(false);
    this.results = new Map([...this.results.set(key, report)].slice(-KEPT));
    try {
      sessionStorage.setItem("playtests", JSON.stringify([...this.results]));
    } catch {
      // It will not outlast a reload.
    }
    this.present();
    $("status").textContent = report.words.verdict;
  }

  stop(words) {
    this.latest();
    this.busy(false);
    if (words) $("playtest-notice").append(element("p", { class: "hint" }, words));
  }

  busy(running) {
    this.running = running;
    $("running").hidden = !running;
    $("play").ariaDisabled = $("fairest").ariaDisabled = running ? "true" : null;
    $("playtest-notice").replaceChildren();
  }

  present() {
    const report = this.results.get(this.key);
    this.theme = this.address.value("theme");
    this.latestHeat();
    const found = this.found?.dungeon === this.offer?.dungeon ? this.found : null;
    Object.assign($("found"), { hidden: !found, textContent: found?.words, className: `finding ${found?.even ? "even" : "uneven"}` });
    if (!report || report.dungeon !== this.offer?.dungeon) return $("findings").replaceChildren();
    const [heat, notice] = [element("div", { class: "heat" }), element("div")];
    const onclick = ({ target }) => download("playtest/heat.png", this.asked({ ...this.terms, games: report.games }), target, notice);
    $("findings").replaceChildren(...findings(report, [heat, element("div", {}, button({ onclick }, "Download the heat map"), notice)]));
    this.latestHeat(
      async (signal) => heat.append(...heatMaps(report.heat, await askJson("playtest/board", this.asked({}), signal))),
      (refusal) => notice.append(retryBox(refusal, () => this.present())),
    );
  }
}
