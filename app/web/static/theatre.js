// Watching one game. Its number is in the address, so Back closes it and a reload brings the same game.

import { latestOnly, retryBox } from "./api.js";
import { boardPicture, colourOf, pieces, walk } from "./board.js";
import { $, alertBox, element, shape } from "./dom.js";
import { tableAfter, turnEnds } from "./replay.js";
import { Zoom } from "./zoom.js";

const BEAT = { Moved: 450, Entered: 250, other: 900 }; // milliseconds that an event is shown for
const SQUARE = { phone: 21, desk: 27 }; // pixels, at which a figure's letter and facing are plain
const LOUD = ["Fell", "Died", "CrittersCame", "FlagMoved", "WipedOut", "GameEnded", "TrapSprung", "SiteReached"];

export class Theatre {
  /** `fetchGame(number, signal)` gives the board and the game. */
  constructor(address, fetchGame) {
    Object.assign(this, { address, fetchGame, latest: latestOnly(), number: 0 });
    this.zoom = new Zoom($("arena"), $("board"), "arena");
    const acts = {
      "turn-back": () => this.seek(this.ends[Math.max(0, this.turn - 1)]),
      "turn-next": () => this.seek(this.ends.find((end) => end > this.at) ?? this.at),
      "event-next": () => this.seek(this.at + 1),
      run: () => (this.timer ? this.pause() : this.play()),
    };
    for (const [id, act] of Object.entries(acts)) $(id).addEventListener("click", act);
    this.keys = {
      ArrowLeft: acts["turn-back"],
      ArrowRight: acts["turn-next"],
      ArrowUp: () => this.seek(this.at - 1),
      ArrowDown: acts["event-next"],
      Home: () => this.seek(0),
      End: () => this.seek(Infinity),
      p: acts.run,
      " ": acts.run,
      n: () => this.another(),
    };
    // On the window, since focus leaves a button that is disabled while a game loads.
    addEventListener("keydown", (event) => this.key(event));
    $("turn").addEventListener("input", () => this.seek(this.ends[$("turn").value]));
    $("another").addEventListener("click", () => this.another());
    // The second click of a double press on "Watch a game" may land here.
    $("theatre-close").addEventListener("click", ({ detail }) => detail < 2 && $("theatre").close());
    $("theatre").addEventListener("close", () => this.closed());
  }

  key(event) {
    const act = this.keys[event.key.length > 1 ? event.key : event.key.toLowerCase()];
    if (!act || !this.game || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("button")) return;
    event.preventDefault();
    act();
  }

  /** A dungeon is on the screen. Do as the address says. */
  show(name, dungeon) {
    const wanted = Number(this.address.get("watch")?.match(/^[1-9]\d{0,4}$/) ?? 0);
    const same = dungeon === this.dungeon;
    Object.assign(this, { name, dungeon });
    if (!same) Object.assign(this, { number: 0, framed: false });
    if (!wanted) this.close();
    else if (!same || wanted !== this.number || !$("theatre").open) this.load(wanted);
  }

  open() {
    if ($("theatre").open) return;
    this.stepped = true;
    this.address.amend({ watch: String(this.number || 1) }, { step: true });
    this.load(this.number || 1);
  }

  another() {
    this.address.amend({ watch: String(this.number + 1) });
    this.load(this.number + 1);
  }

  close() {
    $("theatre").close();
  }

  closed() {
    if ($("theatre").open) return;
    this.latest();
    this.empty();
    if (this.address.get("watch") && this.stepped) history.back();
    else if (this.address.get("watch")) this.address.amend({ watch: null });
    this.stepped = false;
  }

  empty() {
    this.pause();
    this.game = null;
    $("transport").disabled = true;
    $("turn").value = 0;
    for (const id of ["board", "purses", "lines", "turn-title", "theatre-notice"]) $(id).replaceChildren();
  }

  load(number) {
    this.number = number;
    this.empty();
    $("theatre-title").replaceChildren(`Game ${number}`, element("span", {}, ` · ${this.name}`));
    $("theatre-notice").append(element("p", {}, "The bots are playing…"));
    if (!$("theatre").open) $("theatre").showModal();
    this.latest(
      async (signal) => this.begin(...(await this.fetchGame(number, signal))),
      (refusal) => $("theatre-notice").replaceChildren(refusal.passing ? retryBox(refusal, () => this.load(number)) : alertBox(refusal.message)),
    );
  }

  begin(board, game) {
    Object.assign(this, { board, game, ends: turnEnds(game.events), layer: shape("g") });
    $("theatre-notice").replaceChildren();
    // Two pictures, so that the plan is not drawn again for each move.
    $("board").replaceChildren(boardPicture(board, `Map of ${this.name}`), shape("svg", { viewBox: board.box.join(" ") }, this.layer));
    $("arena").style.setProperty("--ground", board.ground);
    $("turn").max = this.ends.length - 1;
    $("transport").disabled = false;
    $("run").focus();
    this.zoom.resize(...board.box.slice(2));
    if (!this.framed) this.frame();
    this.seek(0);
  }

  /** Close enough to read. From then on the zoom is the host's, until the dungeon changes. */
  frame() {
    this.framed = true;
    this.zoom.fit();
    const square = $("board").offsetWidth / this.board.box[2];
    const wanted = $("arena").clientWidth < 600 ? SQUARE.phone : SQUARE.desk;
    if (square < 0.8 * wanted) this.zoom.by(wanted / square);
  }

  play() {
    const { events } = this.game;
    const beat = () => {
      this.draw(this.at + 1);
      if (this.at === events.length) this.pause();
      else this.timer = setTimeout(beat, BEAT[events[this.at - 1].event] ?? BEAT.other);
    };
    if (this.at === events.length) this.draw(0);
    $("run").textContent = "Pause";
    $("lines").ariaLive = "off";
    beat();
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    $("run").textContent = "Play";
    $("lines").ariaLive = "polite";
  }

  seek(count) {
    this.pause();
    this.draw(count);
  }

  /** Show the table after so many events. */
  draw(count) {
    const { board, ends, game: { events } } = this;
    const at = Math.min(Math.max(count, ends[0]), events.length);
    const [table, last] = [tableAfter(board, events.slice(0, at)), events[at - 1]];
    this.layer.replaceChildren(...pieces(table, board));
    if (at === this.at + 1 && last.path?.length) walk(this.layer, last.figure, table.marks.at(-1).cells, 0.85 * BEAT.Moved);
    Object.assign(this, { at, turn: ends.findIndex((end) => end >= at) });
    const [left, top, width, height] = board.box;
    if (table.focus) this.zoom.follow((table.focus[0] + 0.5 - left) / width, (table.focus[1] + 0.5 - top) / height);
    $("purses").replaceChildren(...this.game.parties.map((party) => this.purse(party, table)));
    this.tell(table);
  }

  tell(table) {
    const { at, turn, ends } = this;
    const told = this.game.events.slice(ends[turn - 1] ?? 0, at);
    const title = turn ? `Round ${told[0].round}, party ${told[0].party}` : "Setting up";
    $("turn-title").replaceChildren(title, element("span", { class: "hint" }, turn ? `Turn ${turn} of ${ends.length - 1}` : ""));
    $("turn-title").style.setProperty("--party", colourOf(this.board, table.party));
    $("lines").replaceChildren(...told.map(({ event, words }) => element("li", { class: LOUD.includes(event) && "loud" }, words)));
    $("lines").scrollTop = $("lines").scrollHeight;
    Object.assign($("turn"), { value: turn, ariaValueText: title });
    $("turn-back").ariaDisabled = String(turn === 0);
    $("turn-next").ariaDisabled = $("event-next").ariaDisabled = String(at === ends.at(-1));
  }

  purse({ entrance, name, temper }, table) {
    const heroes = [...table.figures.values()].filter(({ party }) => party === entrance);
    const alive = heroes.filter(({ status }) => ["standing", "outside"].includes(status)).length;
    const won = table.end?.winner === entrance;
    const state = won ? "wins" : alive ? `${alive} of ${heroes.length} up` : "all down";
    const node = element(
      "li",
      { "aria-current": (table.end ? won : table.party === entrance) && "true", title: `${name}, played by a ${temper} bot` },
      element("i", {}, element("span", { class: "unseen" }, "Party "), entrance),
      element("span", { class: "who" }, name),
      element("b", {}, `${table.gold[entrance] ?? 0} gold`),
      element("span", { class: "hint" }, element("span", { class: "temper" }, `${temper} · `), state),
    );
    node.style.setProperty("--party", colourOf(this.board, entrance));
    return node;
  }
}
