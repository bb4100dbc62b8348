// Every party and critter at a glance, and the sheets that set any tally by hand.

import { button, capital, counted, element, optionsFor } from "./dom.js";
import { choice, coloured, figureChoice, game, gold, heading, hint, icon, marks, openSheet, pips } from "./play-parts.js";

export function numberForm(label, value, save) {
  const input = element("input", { type: "number", inputmode: "numeric", min: 0, max: 999_999, required: true, value });
  const onsubmit = (event) => {
    event.preventDefault();
    save(input.valueAsNumber);
  };
  return element("form", { class: "setting", onsubmit }, element("label", { class: "field" }, label, input), element("button", {}, "Set"));
}

const numbered = (from, to, now, choose) =>
  element("div", { class: "faces" }, Array.from({ length: to - from + 1 }, (_, index) => from + index).map((number) => button({ "aria-pressed": String(number === now), onclick: () => choose(number) }, number)));

const goodieName = ({ name, charges, most }) => (most > 1 ? `${name}, ${counted(charges, "charge")}` : name);

export function goodieSheet(goodie, owner) {
  openSheet(goodie.name, (send) => {
    const move = (to) => send({ do: "MoveGoodie", goodie: goodie.entry, owner: owner?.number ?? null, to });
    const takers = game.view.figures.filter((figure) => figure.party && figure.holds && figure !== owner);
    takers.sort((a, b) => (b.party === owner?.party) - (a.party === owner?.party));
    const charges = () => numbered(1, goodie.most, goodie.charges, (count) => send({ do: "SetCharges", goodie: goodie.entry, owner: owner.number, charges: count }));
    return [
      element("p", {}, goodie.text),
      ...(owner && goodie.most > 1 ? [element("h3", {}, "Charges left"), charges()] : []),
      button({ onclick: () => move(null) }, "It is gone"),
      element("h3", {}, "Give it to"),
      element("div", { class: "grid" }, takers.map((figure) => figureChoice(figure, { onclick: () => move(figure.number) }, goodie.suits.includes(figure.number) ? figure.kind : `${figure.kind}, cannot use it`))),
    ];
  });
}

const goodieChoice = (goodie, owner) =>
  choice({ onclick: () => goodieSheet(goodie, owner) }, goodieName(goodie), goodie.in_use === false ? `Carried, not in use. ${goodie.text}` : goodie.text, "goodie");

export function figureSheet(figure) {
  openSheet(figure.name, (send) => {
    const onchange = ({ target }) => send({ do: "AddGoodie", figure: figure.number, goodie: target.value });
    const names = game.view.goodies.map((name) => ({ value: name, title: name }));
    return [
      element("p", {}, `${capital(figure.kind)} · ${figure.numbers} `, marks(figure)),
      ...figure.traits.map(hint),
      element("h3", {}, "Wounds left"),
      numbered(0, figure.wounds, figure.left, (left) => send({ do: "SetWounds", figure: figure.number, left })),
      figure.flag && choice({ onclick: () => send(figure.flag.tap) }, figure.flag.label, "", "flag"),
      ...figure.goodies.map((goodie) => goodieChoice(goodie, figure)),
      figure.holds && element("select", { "aria-label": "Add a goodie", onchange }, element("option", { value: "" }, "Add a goodie…"), optionsFor(names)),
      figure.status !== "dead" && button({ onclick: () => send({ do: "Remove", figure: figure.number }) }, figure.party ? "Dead for good" : "Take it off the table"),
    ];
  });
}

function figureRow(figure) {
  const goodies = figure.goodies.map((goodie) => element("span", { class: "goodie" }, element("b", {}, goodieName(goodie)), ` ${goodie.in_use ? goodie.text : "(not in use)"}`));
  const words = element("span", { class: "words" }, element("span", {}, element("b", {}, figure.name), " ", hint(figure.kind)), hint(figure.numbers), marks(figure), goodies);
  return button({ class: `member ${figure.status}`, onclick: () => figureSheet(figure) }, icon(figure.icon), words, pips(figure));
}

function partyCard(party) {
  const tallies = { gold: "Gold", deaths: "Deaths", hindrances: "Hindrances" };
  const tally = ([name, title]) => {
    const form = (send) => [numberForm(title, party[name], (count) => send({ do: "SetTally", party: party.entrance, tally: name, count }))];
    return button({ onclick: () => openSheet(party.name, form) }, element("b", {}, gold(party[name])), hint(title));
  };
  const top = element("div", { class: "top" }, element("h3", {}, icon(party.icon), party.name), element("span", {}, hint("Score "), element("b", { class: "score" }, gold(party.score))));
  const facts = [party.state, `Entrance ${party.entrance}`, party.exits.length && `Out by ${party.exits.join(" or ")}`, `A death costs ${game.view.death_cost}`];
  const members = game.view.figures.filter((figure) => figure.party === party.entrance);
  const card = element("section", { class: "card party" }, top, hint(facts.filter(Boolean).join(" · ")), element("div", { class: "tallies" }, Object.entries(tallies).map(tally)), members.map(figureRow));
  return coloured(party.entrance, card);
}

export function partiesView(mine) {
  const { parties, figures, floor, active } = game.view;
  const first = mine ?? active;
  const critters = figures.filter((figure) => !figure.party);
  const [top, ...rest] = [...parties].sort((a, b) => (b.entrance === first) - (a.entrance === first)).map(partyCard);
  return [
    top,
    critters.length > 0 && coloured(0, element("section", { class: "card party" }, element("h3", {}, icon("critter"), "Critters"), critters.map(figureRow))),
    ...rest,
    ...(floor.length ? [heading("On the floor"), ...floor.map((goodie) => goodieChoice(goodie))] : []),
  ];
}
