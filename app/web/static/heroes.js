// One hero's card in the party form.

import { alertBox, button, capital, counted, element, optionsFor } from "./dom.js";

const FIGURES = { mv: "Move", av: "Attack", cd: "Die", dv: "Defence", wounds: "Wounds", mr: "MR" };

const MOST_CARRIED = 20; // more than any party can pay for

const priced = (title, cost) => (cost ? `${title} (${cost})` : title);

/** Its controls write into `hero`, and the form hears of it as their events rise. */
export function heroCard(hero, number, party, rules, onRemove) {
  const onPoints = party.build === "points";
  const field = (title, control, half) => element("label", { class: `field ${half ? "half" : ""}` }, title, control);

  function select(choices, value, write) {
    const node = element("select", { oninput: () => write(node.value) }, optionsFor(choices));
    node.value = value;
    return node;
  }
  function kind(key, kinds) {
    const titled = ([value, { title, cost }]) => ({ value, title: priced(title, onPoints && cost) });
    return field(capital(key), select(Object.entries(kinds).map(titled), hero[key], (v) => (hero[key] = v)), true);
  }
  function gear([item, { cost, several }]) {
    const owned = hero.equipment.filter((each) => each === item).length;
    const shape = several ? { type: "number", min: 0, max: MOST_CARRIED, value: owned } : { type: "checkbox", checked: owned > 0 };
    const oninput = ({ target }) => {
      const count = several ? Math.min(Math.max(parseInt(target.value) || 0, 0), MOST_CARRIED) : Number(target.checked);
      if (several && target.value !== "") target.value = count;
      hero.equipment = [...hero.equipment.filter((each) => each !== item), ...Array(count).fill(item)];
    };
    return element("label", { class: "gear" }, priced(capital(item), cost), element("input", { ...shape, oninput }));
  }
  function improvement(_, index) {
    const choices = [{ value: "", title: "None" }, ...rules.improvements.map((value) => ({ value, title: value }))];
    const control = select(choices, hero.improvements[index] ?? "", (value) => (hero.improvements[index] = value));
    return field(`Improvement ${index + 1}`, control, true);
  }

  const oninput = ({ target }) => (hero.name = target.value);
  const [cost, figures] = [element("span", { class: "cost" }), element("dl", { class: "figures" })];
  const [goodies, faults] = [element("p", { class: "hint" }), element("div")];
  const remove = button({ "aria-label": `Remove hero ${number}`, onclick: onRemove }, "Remove");
  const node = element(
    "div",
    { class: "card member", role: "group", "aria-label": `Hero ${number}` },
    element("div", { class: "row" }, element("h2", {}, `Hero ${number}`), cost, party.members.length > 1 && remove),
    field("Name", element("input", { value: hero.name, maxlength: 40, autocomplete: "off", oninput })),
    kind("class", rules.classes),
    kind("race", rules.races),
    onPoints ? Object.entries(rules.equipment).map(gear) : [],
    Array.from({ length: rules.levels[party.level].points_each }, improvement),
    figures,
    goodies,
    faults,
  );

  function show(count, own) {
    const entry = ([key, value]) =>
      element("div", {}, element("dt", {}, FIGURES[key]), element("dd", {}, key === "cd" ? `d${value}` : value));
    cost.textContent = hero.dead ? "Dead" : onPoints ? counted(count.cost, "point") : "";
    figures.replaceChildren(...Object.entries(count.figures ?? {}).map(entry));
    goodies.textContent = count.goodies.length ? `Goodies: ${count.goodies.join(", ")}` : "";
    faults.replaceChildren(...own.map((fault) => alertBox(capital(fault))));
  }
  return { node, show };
}
