// The page's whole state is its address. An opened file cannot go there, so it is kept with the history entry.

import { rememberPage } from "./dom.js";

const OF_THE_PAGE = ["view", "level", "entrance", "unit"];

export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));

export class Address {
  constructor(menu, onChange) {
    this.options = new Map(menu.options.map((option) => [option.flag, option]));
    this.systems = menu.systems;
    this.onChange = onChange;
    this.read();
    addEventListener("popstate", () => {
      // A link within the page makes an entry with no state of its own.
      if (!history.state && location.search === `?${this.params}`) history.replaceState({ file: this.file }, "");
      this.read();
      onChange();
    });
  }

  read() {
    const known = ([key]) => this.options.has(key) || OF_THE_PAGE.includes(key);
    this.params = new URLSearchParams([...new URLSearchParams(location.search)].filter(known));
    this.file = history.state?.file ?? null;
    this.lostFile = this.file ? null : this.get("upload");
    if (this.lostFile) this.apply({ upload: null, restock: null });
    this.store("replaceState");
  }

  get(key) {
    return this.params.get(key) || null;
  }

  /** What holds when the address is silent: a saved dungeon's own setting, or else the default. */
  usual(flag) {
    const saved = this.source === "saved" ? this.file.settings[flag] : null;
    return String(saved ?? this.options.get(flag)?.default ?? "");
  }

  value(flag) {
    return this.get(flag) ?? this.usual(flag);
  }

  get source() {
    return this.file?.source ?? "seed";
  }

  get system() {
    return this.file?.settings.system ?? this.value("system");
  }

  get metric() {
    return this.get("table")?.endsWith("cm") ?? this.get("unit") === "cm";
  }

  get restockable() {
    return this.options.get("restock").systems.includes(this.system);
  }

  applies(option) {
    if (this.source === "saved" && !option.printing && option.flag !== "upload" && !this.restockable) return false;
    const heeded = option.systems.includes(this.system) || !(this.system in this.systems);
    return heeded && option.sources.includes(this.source);
  }

  /** Change some parameters, as a step that Back undoes. Null leaves one out. */
  go(changes, file = this.file) {
    const [before, was] = [String(this.params), this.file];
    [this.file, this.lostFile] = [file, null];
    this.apply(changes);
    this.store(String(this.params) === before && file === was ? "replaceState" : "pushState");
    this.onChange(file === was ? Object.keys(changes)[0] : undefined);
  }

  /** Change what is only looked at, which is not worth a step of its own. */
  amend(changes) {
    this.apply(changes);
    this.store("replaceState");
  }

  apply(changes) {
    for (const [key, value] of Object.entries(changes)) {
      this.params.delete(key);
      const usual = this.usual(key);
      for (const each of [value ?? []].flat()) if (each !== "" && each !== usual) this.params.append(key, each);
    }
    if (!("system" in changes || "upload" in changes)) return;
    this.params.delete("level");
    for (const option of this.options.values()) if (!this.applies(option)) this.params.delete(option.flag);
    if (this.file) return;
    const [least, most] = this.systems[this.system]?.players ?? [];
    const players = Number(this.value("players"));
    if (players < least || players > most) this.params.set("players", Math.min(Math.max(players, least), most));
  }

  store(how) {
    if (!this.get("seed") && this.source !== "saved") this.params.set("seed", randomSeed());
    history[how]({ file: this.file }, "", `?${this.params}`);
    if (!this.file) rememberPage();
  }

  /** The settings and the file for the server, with those of the page's own parameters that are named. */
  request(...also) {
    const sent = ([key]) => this.options.has(key) || also.includes(key);
    return { query: new URLSearchParams([...this.params].filter(sent).sort()), body: this.file?.bytes };
  }
}
