// The panel of settings, built from the server's list, and the refusals that appear in it.

import { $, alertBox, button, element } from "./dom.js";
import { randomSeed } from "./address.js";
import { field } from "./fields.js";

const PLAIN = ["system", "players", "scenario", "table", "tiles", "theme", "paper"];
const SIDE_BY_SIDE = ["theme", "paper"];
const WITHOUT_A_CONTROL = ["restock", "upload"];

const spaced = (table) => table.replace(/^(\d+)x(\d+)/, "$1\u00a0×\u00a0$2\u00a0");

export class Settings {
  constructor(address) {
    this.address = address;
    this.fields = new Map();
    for (const flag of new Set([...PLAIN, ...address.options.keys()])) {
      if (WITHOUT_A_CONTROL.includes(flag)) continue;
      const [option, plain] = [address.options.get(flag), PLAIN.includes(flag)];
      const made = field(option, address, (value) => this.change(option, value), !plain);
      made.node.dataset.flag = flag;
      if (SIDE_BY_SIDE.includes(flag)) made.node.classList.add("half");
      $(plain ? "plain" : option.printing ? "more-printing" : "more-dungeon").append(made.node);
      this.fields.set(flag, made);
    }
    $("settings").addEventListener("submit", (event) => event.preventDefault());
  }

  change(option, value) {
    const { address } = this;
    const changes = { [option.flag]: value };
    // A saved dungeon takes another scenario or count only with a new deal of tokens.
    if (address.source === "saved" && !option.printing) changes.restock = address.get("restock") ?? randomSeed();
    if (["system", "seed"].includes(option.flag)) changes.restock = null;
    address.go(changes);
  }

  show(dungeon) {
    const { address } = this;
    let changed = 0;
    for (const [flag, { node, show }] of this.fields) {
      node.hidden = !address.applies(address.options.get(flag));
      show(dungeon);
      changed += !PLAIN.includes(flag) && flag !== "seed" && address.params.has(flag);
    }
    $("more-count").textContent = changed ? `(${changed} changed)` : "";
    $("opened").hidden = !address.file;
    $("opened-name").textContent = address.get("upload") ?? "";
  }

  clearRefusal() {
    $("refusal")?.remove();
    for (const control of document.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-errormessage");
    }
  }

  /** Put a refusal by the control that was just changed, if it names that one or none; or else by the first it names. */
  refuse(refusal, justChanged, otherwise) {
    this.clearRefusal();
    const named = refusal.options;
    const suspects = named.includes(justChanged) || !named.length ? [justChanged] : named;
    const node = suspects.map((flag) => this.fields.get(flag)?.node).find((each) => each && !each.hidden);
    const mends = refusal.mends.map((mend) => button({ onclick: () => this.mend(mend, node) }, this.offer(mend)));
    const box = alertBox(element("p", {}, this.reworded(refusal.message)), mends);
    box.id = "refusal";
    (node ?? otherwise).append(box);
    if (node?.closest("details")) $("more").open = true;
    for (const control of node?.querySelectorAll("input, select") ?? []) {
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-errormessage", box.id);
    }
    box.scrollIntoView({ block: "nearest" });
  }

  mend(changes, node) {
    (node?.querySelector("input[type=radio]:checked") ?? node?.querySelector("input, select") ?? $("roll")).focus();
    const table = changes.table && this.inOwnUnit(changes.table);
    this.address.go(table ? { ...changes, table } : changes);
  }

  /** The server gives tables in inches. Rounded up, since a mend is the least that will do. */
  inOwnUnit(table) {
    if (!this.address.metric) return table;
    return `${table.match(/\d+/g).map((inches) => Math.ceil(inches * 2.54)).join("x")}cm`;
  }

  /** The server's words name flags. Here they name the controls. */
  reworded(message) {
    return message
      .replace(/--table (\d+x\d+in)/g, (_, table) => `a table of ${spaced(this.inOwnUnit(table))}`)
      .replace(/(\d+x\d+) in\b/g, (_, table) => spaced(`${table}in`))
      .replace(/--([a-z-]+)/g, (typed, flag) => this.address.options.get(flag)?.title ?? typed);
  }

  offer(mend) {
    const words = Object.entries(mend).map(([flag, value]) => {
      const title = this.address.options.get(flag).title.toLowerCase();
      if (value === null) return `Reset ${title}`;
      return `Set ${title} to ${flag === "table" ? spaced(this.inOwnUnit(value)) : value}`;
    });
    return words.join(". ");
  }
}
