// The panel of settings, built from the server's list, and the refusals that appear in it.

import { $, alertBox, button, element } from "./dom.js";
import { randomSeed } from "./address.js";
import { field } from "./fields.js";

const PLAIN = ["system", "players", "scenario", "table", "tiles", "theme", "paper", "quick"];
const SIDE_BY_SIDE = ["theme", "paper"];
const WITHOUT_A_CONTROL = ["restock", "upload"];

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
    $("close-file").addEventListener("click", () => {
      address.close();
      $("roll").focus();
    });
  }

  change(option, value) {
    const { address } = this;
    const changes = { [option.flag]: value };
    // A saved dungeon takes another scenario or count only with a new deal of tokens.
    if (address.source === "saved" && !option.printing) changes.restock = address.get("restock") ?? randomSeed();
    if (option.flag === "seed") changes.restock = null;
    address.go(changes);
  }

  show(dungeon) {
    const { address } = this;
    let changed = 0;
    for (const [flag, { node, show }] of this.fields) {
      node.hidden = !address.applies(address.options.get(flag));
      show(dungeon);
      changed += !PLAIN.includes(flag) && flag !== "seed" && !node.hidden && ![null, "0"].includes(address.get(flag));
    }
    $("more-count").textContent = changed ? `(${changed} changed)` : "";
    $("opened").hidden = !address.get("upload");
    $("opened-name").textContent = address.get("upload") ?? "";
  }

  clearRefusal() {
    $("refusal")?.remove();
    for (const control of document.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-errormessage");
    }
  }

  /** Put a refusal by the control that was just changed, if it names that one; or else by the first that it names. */
  refuse(refusal, justChanged, otherwise) {
    this.clearRefusal();
    const named = refusal.options;
    const suspects = named.includes(justChanged) ? [justChanged] : named;
    const node = suspects.map((flag) => this.fields.get(flag)?.node).find((each) => each && !each.hidden);
    const mends = refusal.mends.map((mend, n) => button({ onclick: () => this.mend(mend, node) }, refusal.offers[n]));
    const reasons = refusal.reasons.length > 0 && element("ul", {}, refusal.reasons.map((each) => element("li", {}, each)));
    const box = alertBox(element("p", {}, [refusal.words, ...refusal.advice].join(" ")), reasons, mends);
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
    this.address.go(changes);
  }
}
