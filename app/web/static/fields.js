// One control for each kind of setting. Each gives its `node`, and a `show` that sets it from the address.

import { capital, element, optionsFor, segment } from "./dom.js";
import { tableField } from "./table-field.js";

const idOf = (option) => `set-${option.flag}`;
const hint = (option, text = option.about) => element("p", { class: "hint", id: `${idOf(option)}-hint` }, text);
const group = (option, ...parts) =>
  element("fieldset", { class: "field" }, element("legend", {}, option.title), ...parts);

function labelled(option, control, explained) {
  Object.assign(control, { id: idOf(option), title: explained ? "" : option.about });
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
  if (option.default === null) select.prepend(element("option", { value: "" }, capital(option.unset)));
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
    show: () => (box.checked = address.ticked(option.flag)),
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
  if (option.choices.length) {
    input.setAttribute("list", `${input.id}-list`);
    node.append(element("datalist", { id: `${input.id}-list` }, option.choices.map(({ value }) => element("option", { value }))));
  }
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

export function field(option, address, change, explained) {
  const kind = option.flag === "players" ? players : option.repeatable ? several : { choice, flag, size: tableField }[option.kind];
  return (kind ?? text)(option, address, change, explained);
}
