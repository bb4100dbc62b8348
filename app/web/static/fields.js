// One control for each kind of setting. Each gives its `node`, and a `show` that sets it from the address.

import { element, optionsFor, segment } from "./dom.js";

const INCH = { in: 1, cm: 2.54 };

const idOf = (option) => `set-${option.flag}`;
const about = (option) => option.about.replace(/; see `.*/, ".");
const hint = (option, text = about(option)) => element("p", { class: "hint", id: `${idOf(option)}-hint` }, text);
const group = (option, ...parts) =>
  element("fieldset", { class: "field" }, element("legend", {}, option.title), ...parts);

function labelled(option, control, explained) {
  Object.assign(control, { id: idOf(option), title: explained ? "" : about(option) });
  if (explained) control.setAttribute("aria-describedby", `${idOf(option)}-hint`);
  const label = element("label", { for: control.id }, option.title);
  return element("div", { class: "field" }, label, control, explained && hint(option));
}

/** What is being typed is left alone when an answer comes in. */
function typedInto(input) {
  input.addEventListener("input", () => (input.dataset.typing = "yes"));
  for (const done of ["change", "blur"]) input.addEventListener(done, () => delete input.dataset.typing);
  return (value) => input.dataset.typing || (input.value = value);
}

function choice(option, address, change, explained) {
  const select = element("select", { onchange: () => change(select.value) }, optionsFor(option.choices));
  if (option.default === null) select.prepend(element("option", { value: "" }, option.unset));
  return { node: labelled(option, select, explained), show: () => (select.value = address.value(option.flag)) };
}

function several(option, address, change) {
  const boxes = option.choices.map(({ value }) => element("input", { type: "checkbox", value }));
  const ticks = boxes.map((box, n) => element("label", { class: "tick" }, box, option.choices[n].title));
  const onchange = () => change(boxes.filter((box) => box.checked).map((box) => box.value));
  const words = `${option.about} With none ticked, you print new tiles.`;
  return {
    node: group(option, element("div", { class: "ticks", onchange }, ticks), hint(option, words)),
    show: () => boxes.forEach((box) => (box.checked = address.params.getAll(option.flag).includes(box.value))),
  };
}

function flag(option, address, change) {
  const box = element("input", {
    type: "checkbox",
    "aria-describedby": `${idOf(option)}-hint`,
    onchange: () => change(box.checked ? "1" : null),
  });
  return {
    node: element("div", { class: "field" }, element("label", { class: "tick" }, box, option.title), hint(option)),
    show: () => (box.checked = ![null, "0", "false"].includes(address.params.get(option.flag))),
  };
}

function text(option, address, change) {
  const counts = option.kind === "count";
  const input = element("input", {
    inputmode: counts && "numeric",
    placeholder: option.unset,
    autocomplete: "off",
    onchange: () => change(input.value.trim()),
  });
  const [node, write] = [labelled(option, input, !counts), typedInto(input)];
  node.classList.toggle("half", counts);
  return { node, show: () => write(address.value(option.flag)) };
}

function players(option, address, change) {
  const ranges = Object.values(address.systems).flatMap((system) => system.players);
  const counts = Array.from({ length: Math.max(...ranges) }, (_, n) => String(n + 1));
  const row = element("div", { class: "segments", onchange: (event) => change(event.target.value) });
  const labels = counts.map((count) => segment("players", count, count));
  function show() {
    const [least, most] = address.systems[address.system]?.players ?? [1, counts.length];
    const wanted = labels.slice(least - 1, most);
    // Putting the same buttons back would take the keyboard's focus away.
    if (row.firstChild !== wanted[0] || row.lastChild !== wanted.at(-1)) row.replaceChildren(...wanted);
    for (const { control } of labels) control.checked = control.value === address.value(option.flag);
  }
  return { node: group(option, row), show };
}

function size(option, address, change) {
  const sides = ["Table width", "Table depth"].map((label) =>
    element("input", { inputmode: "decimal", autocomplete: "off", "aria-label": label, onchange: resized }),
  );
  const writers = sides.map(typedInto);
  const units = optionsFor(Object.keys(INCH).map((value) => ({ value, title: value })));
  const unit = element("select", { "aria-label": "Table unit", onchange: converted }, units);

  function resized() {
    const [width, depth] = sides.map((side) => side.value.trim() || side.placeholder);
    change(sides.some((side) => side.value.trim()) ? `${width}x${depth}${unit.value}` : null);
  }
  function converted() {
    const factor = unit.value === "cm" ? INCH.cm : 1 / INCH.cm;
    const [width, depth] = sides.map((side) => Number((side.value.replace(",", ".") * factor).toFixed(2)));
    const table = width && depth ? `${width}x${depth}${unit.value}` : address.get(option.flag);
    address.go({ [option.flag]: table, unit: unit.value === "cm" ? "cm" : null });
  }
  function show(dungeon) {
    const [, width = "", depth = "", typed] = address.value(option.flag).match(/^(.*?)x(.*?)(in|cm)?$/) ?? [];
    unit.value = typed ?? (!width && address.get("unit") === "cm" ? "cm" : "in");
    [width, depth].forEach((length, n) => writers[n](length));
    dungeon?.table.forEach((inches, n) => (sides[n].placeholder = Math.ceil(inches * INCH[unit.value])));
  }
  const row = element("div", { class: "size" }, sides[0], "×", sides[1], unit);
  return { node: group(option, row, hint(option, "Leave it blank for a size to suit the game.")), show };
}

export function field(option, address, change, explained) {
  const kind = option.flag === "players" ? players : option.repeatable ? several : { choice, flag, size }[option.kind];
  return (kind ?? text)(option, address, change, explained);
}
