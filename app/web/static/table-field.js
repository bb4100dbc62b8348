// The control for the table's size: two lengths and their unit. It never changes a number that the host has typed.

import { button, element, optionsFor } from "./dom.js";

const PER_INCH = { in: 1, cm: 2.54, ft: 1 / 12, m: 0.0254 };
const BY = /\s*(?:[x×*]|by)\s*/i;
const LAST_UNIT = /(?<=\d)\s*(in|cm|ft|m)$/i;

export function tableField(option, address, change) {
  const sides = ["Table width", "Table depth"].map((label) =>
    element("input", { inputmode: "decimal", autocomplete: "off", "aria-label": label }),
  );
  const units = optionsFor(Object.keys(PER_INCH).map((value) => ({ value, title: value })));
  const unit = element("select", { "aria-label": "Table unit", onchange: send }, units);
  const clear = button({ class: "clear", "aria-label": "Clear the table’s size", onclick: cleared }, "Clear");
  const hint = element("p", { class: "hint", "aria-live": "polite" });
  const typed = () => sides.map((side) => side.value.trim());
  let written; // the size that the boxes stand for: until the address has another, they are the host's
  let suggested = [];

  /** Null until there is a whole size. It may all be in one box, and may bring its own unit. */
  function size() {
    const parts = typed().find((text) => BY.test(text))?.split(BY) ?? typed();
    if (!parts.every(Boolean)) return null;
    const own = new Set(parts.map((part) => part.match(LAST_UNIT)?.[1].toLowerCase()).filter(Boolean));
    const bare = parts.map((part) => part.replace(LAST_UNIT, ""));
    // Any other spelling, such as 3'6", is for the server to read.
    if (own.size > 1 || !bare.every((part) => /[\d¼½¾]$/.test(part))) return parts.join("x");
    return bare.join("x") + ([...own][0] ?? unit.value);
  }
  function send() {
    const [table, chosen] = [size(), unit.value === "in" ? null : unit.value];
    written = table && typed().some((text) => BY.test(text) || LAST_UNIT.test(text)) ? undefined : table;
    address.amend({ unit: chosen });
    if (table === address.get(option.flag)) show();
    else change(table);
  }
  function cleared() {
    for (const side of sides) side.value = "";
    send();
    sides[0].focus();
  }
  /** Enter takes the grey figure for a box that was left empty. */
  function entered({ key }) {
    if (key !== "Enter" || size() || !typed().some(Boolean)) return;
    for (const side of sides) side.value ||= side.placeholder;
    send();
  }
  function show(dungeon) {
    const table = address.get(option.flag);
    if (table !== written) {
      const [width = "", ...depth] = (table ?? "").replace(LAST_UNIT, "").split(BY);
      [sides[0].value, sides[1].value] = [width, depth.join("x")];
      unit.value = table?.match(LAST_UNIT)?.[1].toLowerCase() ?? address.get("unit") ?? "in";
      written = table;
    }
    suggested = dungeon?.table ?? suggested;
    const steps = PER_INCH[unit.value] < 1 ? 100 : 1;
    suggested.forEach((inches, n) => (sides[n].placeholder = Math.ceil(inches * PER_INCH[unit.value] * steps) / steps));
    const half = !table && typed().some(Boolean);
    hint.textContent = half ? "Give both sides. Until then, the size suits the game." : "Leave it blank for a size to suit the game.";
    clear.hidden = !typed().some(Boolean);
  }

  for (const side of sides) {
    side.addEventListener("change", send);
    side.addEventListener("keydown", entered);
  }
  const row = element("div", { class: "size" }, sides[0], "×", sides[1], unit);
  const legend = element("legend", {}, option.title);
  return { node: element("fieldset", { class: "field" }, legend, row, element("div", { class: "row" }, hint, clear)), show };
}
