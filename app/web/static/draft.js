// The party that is being built. It lives in the address, and the browser keeps the latest one and the steps to it.

import { rememberPage } from "./dom.js";

const MOST_STEPS = 100;

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function inAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

export class Draft {
  /** `onChange` is called when Back, Undo or Redo brings another party. */
  constructor(rules, onChange) {
    Object.assign(this, { rules, onChange, party: null, look: { colour: "1", paper: "a4" } });
    Object.assign(this, parsed(sessionStorage.getItem("party steps")) ?? { past: [], future: [], kept: null });
    this.restore(inAddress()) || this.restore(localStorage.getItem("party"));
    addEventListener("popstate", () => {
      if (!this.restore(inAddress())) return;
      this.keep();
      onChange();
    });
  }

  /** A party with the keys of its file. Those that the form does not show, such as its games, are carried along. */
  take({ members, ...party }) {
    const heroes = members.map((hero) => ({
      ...hero,
      name: String(hero.name ?? ""),
      equipment: [...(hero.equipment ?? [])],
      improvements: [...(hero.improvements ?? [])],
    }));
    this.party = {
      ...party,
      name: String(party.name),
      // Without a seed, goodies would be rolled from the name, and change with it.
      seed: party.seed ?? String(party.name),
      build: party.build === "standard" ? "standard" : "points",
      goodiesFor: party.goodiesFor ?? party.level,
      level: Object.hasOwn(this.rules.levels, party.level) ? party.level : "basic",
      members: heroes,
    };
  }

  restore(text) {
    const { look, ...party } = parsed(text) ?? {};
    if (!Array.isArray(party.members) || !party.members.every((hero) => hero && typeof hero === "object")) return false;
    this.take(party);
    this.look = { ...this.look, ...look };
    return true;
  }

  /** What the build and the level do not allow stays in the draft, for when they are changed back, but is not sent. */
  asFile() {
    const { goodiesFor, ...party } = this.party;
    const members = party.members.map((hero) => ({
      ...hero,
      // A new party's goodies came with its level. At another, the server rolls that level's.
      goodies: party.games || party.level === goodiesFor ? hero.goodies : undefined,
      equipment: party.build === "points" ? hero.equipment : [],
      improvements: hero.improvements.slice(0, this.rules.levels[party.level].points_each).filter(Boolean),
    }));
    return JSON.stringify({ ...party, members });
  }

  /** Note a change. A run of typing into one box is one step. `entry` gives it a place in the browser's history too. */
  keep({ entry = false, typedInto = null } = {}) {
    const text = JSON.stringify({ ...this.party, look: this.look });
    if (this.kept && text !== this.kept) {
      if (!typedInto || typedInto !== this.typedInto) this.past = [...this.past, this.kept].slice(-MOST_STEPS);
      this.future = [];
    }
    this.typedInto = typedInto;
    this.store(text, entry ? "pushState" : "replaceState");
  }

  undo() {
    this.move(this.past, this.future);
  }

  redo() {
    this.move(this.future, this.past);
  }

  move(from, to) {
    const text = from.pop();
    if (!this.restore(text)) return;
    to.push(this.kept);
    this.typedInto = null;
    this.store(text, "replaceState");
    this.onChange();
  }

  store(text, how) {
    this.kept = text;
    history[how](null, "", `#${encodeURIComponent(text)}`);
    localStorage.setItem("party", text);
    localStorage.setItem("party file", this.asFile()); // for the playtest
    sessionStorage.setItem("party steps", JSON.stringify({ past: this.past, future: this.future, kept: text }));
    rememberPage();
  }
}
