// The page's whole state is its address. A setting that does not apply just now stays there, and is left out of requests.

import { rememberPage } from "./dom.js";
import { fileNamed } from "./files.js";
import { bodyWith, ownFilesIn } from "./own-files.js";

// `file` is the digest of an opened file, and `before` has the settings to go back to when it is closed.
// Each `own` is the digest of a theme, a tile set, house rules or a party.
// The rest are the playtest's: `watch` is the number of the game that is open.
const OF_THE_PAGE = ["view", "level", "entrance", "unit", "file", "before", "own", "games", "exit", "hidden-flag", "my-party", "watch"];
// These hold for an imported map as they did for a rolled dungeon.
const OF_THE_GAME = ["players", "scenario", "table", "unit", "features", "feature-table"];

export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));

export class Address {
  constructor(menu, onChange) {
    this.options = new Map(menu.options.map((option) => [option.flag, option]));
    this.systems = menu.systems;
    this.onChange = onChange;
    // A link within the page is a step in the history too. Drawing all again would take the keyboard's place away.
    addEventListener("popstate", () => location.search === this.search || this.read().then(() => onChange()));
  }

  async read() {
    const search = (this.search = location.search);
    const known = ([key]) => this.options.has(key) || OF_THE_PAGE.includes(key);
    const params = new URLSearchParams([...new URLSearchParams(search)].filter(known));
    const [file, own] = await Promise.all([fileNamed(params.get("file")), ownFilesIn(params)]);
    if (search !== location.search) return this.read();
    Object.assign(this, { params, file, own });
    // On the command line the short table implies features, and a link may count on that.
    if (this.get("feature-table") && !params.has("features")) params.set("features", "1");
    this.store("replaceState");
  }

  get(key) {
    return this.params.get(key) || null;
  }

  ticked(flag) {
    return ![null, "0", "false"].includes(this.params.get(flag));
  }

  /** What holds when the address is silent: a saved dungeon's own setting, or else the default. */
  usual(flag) {
    const saved = this.source === "saved" ? this.file.settings[flag] : null;
    return String(saved ?? this.options.get(flag)?.default ?? "");
  }

  /** The players stay as they were chosen, and each rule set takes as near to that as it can. */
  value(flag) {
    const value = this.get(flag) ?? this.usual(flag);
    const [least, most] = this.systems[this.system]?.players ?? [];
    if (flag !== "players" || !least || !/^[1-6]$/.test(value)) return value;
    return String(Math.min(Math.max(value, least), most));
  }

  /** The name of a file that this address is for, but that this browser has not been given. */
  get lostFile() {
    return this.file ? null : this.get("upload");
  }

  get source() {
    return this.file?.source ?? "seed";
  }

  get system() {
    return this.file?.settings.system ?? this.get("system") ?? this.usual("system");
  }

  get restockable() {
    return this.options.get("restock").systems.includes(this.system);
  }

  applies(option) {
    if (this.source === "saved" && !option.printing && option.flag !== "upload" && !this.restockable) return false;
    if (option.flag === "feature-table" && !this.ticked("features")) return false;
    const heeded = option.systems.includes(this.system) || !(this.system in this.systems);
    return heeded && option.sources.includes(this.source);
  }

  /** Change some parameters, as a step that Back undoes. Null leaves one out. */
  go(changes) {
    const before = String(this.params);
    this.apply(changes);
    this.store(String(this.params) === before ? "replaceState" : "pushState");
    this.onChange(Object.keys(changes)[0]);
  }

  /** Change what is only looked at, which needs no new dungeon, and is seldom worth a `step` of its own. */
  amend(changes, { step = false } = {}) {
    this.apply(changes);
    this.store(step ? "pushState" : "replaceState");
  }

  /** Start afresh from a file, unless it is the one that this address was made for. */
  open(file, upload) {
    const linked = this.lostFile && [file.id, null].includes(this.get("file"));
    if (!linked) {
      this.params.delete("watch");
      const before = this.get("upload") ? this.get("before") : String(this.params);
      const game = [...this.params].filter(([key]) => file.source === "imported" && OF_THE_GAME.includes(key));
      this.keepPrinting(new URLSearchParams([...game, ...(before ? [["before", before]] : [])]));
      if (file.source === "saved") this.params.delete("scale");
    }
    this.file = file;
    this.apply({ upload, file: file.id });
    this.store(linked ? "replaceState" : "pushState");
    this.onChange();
  }

  close() {
    const before = new URLSearchParams(this.get("before") ?? "");
    this.file = null;
    this.keepPrinting(before);
    this.apply({ scale: before.get("scale") });
    this.store("pushState");
    this.onChange();
  }

  useOwn(files) {
    this.own = files;
    this.go({ own: files.map(({ id }) => id) });
  }

  /** The parameters that say how to print, which are the host's whatever the dungeon. */
  isPrinting = ([key]) => key === "own" || this.options.get(key)?.printing;

  /** Take other parameters, but for those. */
  keepPrinting(others) {
    const { isPrinting } = this;
    this.params = new URLSearchParams([...[...others].filter((pair) => !isPrinting(pair)), ...[...this.params].filter(isPrinting)]);
  }

  apply(changes) {
    for (const [key, value] of Object.entries(changes)) {
      this.params.delete(key);
      const usual = this.usual(key);
      for (const each of [value ?? []].flat()) if (each !== "" && each !== usual) this.params.append(key, each);
    }
    if ("system" in changes) this.params.delete("level");
    if (this.get("feature-table") && !this.ticked("features")) this.params.set("features", "0");
  }

  store(how) {
    if (!this.get("seed") && this.source !== "saved" && !this.lostFile) this.params.set("seed", randomSeed());
    history[how](null, "", `?${this.params}`);
    this.search = location.search;
    rememberPage();
  }

  /** The settings and the file for the server, with those of the page's own parameters that are named. */
  request(...also) {
    const sent = ([key]) => (this.options.has(key) ? this.applies(this.options.get(key)) : also.includes(key));
    const query = new URLSearchParams([...this.params].filter(sent));
    if (this.source !== "saved" && this.value("players") !== (this.get("players") ?? this.usual("players"))) {
      query.set("players", this.value("players"));
    }
    query.sort();
    // The same files give the very same body, by which a request is known to be unchanged.
    const names = String([this.file?.id, ...this.own.map(({ id }) => id)]);
    if (names !== this.sent?.names) this.sent = { names, body: bodyWith(this.file?.bytes, this.own) };
    return { query, body: this.sent.body };
  }
}
