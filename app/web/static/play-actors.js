// The figures that can act in this turn, and the buttons of the one that is chosen.

import { button, capital, element } from "./dom.js";
import { kept } from "./play-link.js";
import { figureSheet } from "./play-parties.js";
import { choice, coloured, figureChoice, figureOf, game, hint, icon, marks, openSheet, partyAt, pips } from "./play-parts.js";

const onTheTable = ({ status }) => ["standing", "down"].includes(status);
const thisTurn = () => `${game.view.round} ${game.view.active}`;
const involved = (figure) => figure.turn_of === game.view.active || figure.foe;

export const inAFight = () => game.view.figures.some(({ foe }) => foe);

/** The party is shown this whoever acts, since only the bearer can do it. */
export const isTheWayOut = ({ name }) => name === "Carry the flag out";

export function groupButton({ name, icon: picture, offers }) {
  const [only] = offers;
  if (offers.length === 1) return choice({ onclick: () => game.send(only.tap) }, only.label, only.hint, picture);
  const list = (send) => offers.map(({ label, hint: small, tap }) => choice({ onclick: () => send(tap) }, label, small));
  return choice({ onclick: () => openSheet(name, list) }, name, "", picture);
}

function choose({ number }) {
  kept.set("actor", { turn: thisTurn(), number });
  game.redraw();
}

/** The thief, until another is chosen. */
function actorOf() {
  const { figures, active } = game.view;
  const chosen = kept.get("actor");
  const last = chosen?.turn === thisTurn() && figures.find((figure) => figure.number === chosen.number && onTheTable(figure));
  const able = figures.filter((figure) => figure.party === active && figure.status === "standing");
  return last || (able.find(({ opens }) => opens) ?? able[0]);
}

/** Those who are in this turn's fight, and the rest folded away by party. */
function folded(figures, draw) {
  const far = figures.filter((figure) => !involved(figure));
  const party = (entrance) => {
    const members = far.filter((figure) => figure.party === entrance).map(draw);
    const summary = element("summary", {}, icon(partyAt(entrance).icon), partyAt(entrance).name);
    return coloured(entrance, element("details", { open: far.length === figures.length }, summary, element("div", { class: "grid" }, members)));
  };
  return [...figures.filter(involved).map(draw), ...[...new Set(far.map((figure) => figure.party))].map(party)];
}

/** Every target by name, for what the grids leave out. */
export function aim(figure, power, isFree = false) {
  openSheet(`${figure.name}: ${power.name}`, (send) => {
    const free = element("input", { type: "checkbox", checked: isFree });
    const draw = (target) => figureChoice(target, { onclick: () => send({ ...power.tap, targets: [target.number], free: free.checked }) });
    return [
      hint(`${power.hint}. Tap the target.`),
      power.kind === "melee" && element("label", { class: "tick" }, free, "A free attack, which lands at once"),
      ...folded(power.targets.map(figureOf), draw),
    ];
  });
}

function attackButton(actor) {
  const powers = actor.powers.filter(({ targets }) => targets.length);
  const list = () => powers.map((power) => choice({ onclick: () => aim(actor, power) }, capital(power.name), power.hint, power.icon));
  const onclick = () => (powers.length > 1 ? openSheet(`${actor.name} attacks`, list) : aim(actor, powers[0]));
  return powers.length > 0 && choice({ onclick }, "Attack or cast", "", "mdi:sword");
}

export function actors() {
  const { figures, active } = game.view;
  const actor = actorOf();
  if (!actor) return [];
  const chip = (figure) => {
    const attributes = { class: `chip ${figure.left ? "" : "fallen"} ${figure.acted ? "acted" : ""}`, "aria-pressed": String(figure === actor), onclick: () => choose(figure) };
    return coloured(figure.party, button(attributes, icon(figure.icon), element("b", {}, figure.own_name), pips(figure)));
  };
  const here = figures.filter((figure) => involved(figure) && onTheTable(figure));
  const row = (party) => element("div", { class: "chips" }, here.filter((figure) => figure.party === party).map(chip));
  const sides = [...new Set([active, ...here.map(({ party }) => party)])];
  const rivals = figures.filter((figure) => !involved(figure) && figure.status === "standing");
  const pickRival = (figure) => figureChoice(figure, { onclick: ({ target }) => (target.closest("dialog").close(), choose(figure)) });
  const deeds = actor.deeds.filter((group) => !isTheWayOut(group)).map(groupButton);
  deeds.splice(-1, 0, attackButton(actor));
  const about = button(
    { class: "about", onclick: () => figureSheet(actor) },
    element("b", {}, actor.name), " ", hint(actor.numbers), " ", marks(actor), actor.traits.length > 0 && hint(actor.traits.join(" ")),
  );
  return [
    ...sides.map(row),
    coloured(actor.party, element("section", { class: "card actor" }, about, element("div", { class: "grid" }, deeds))),
    rivals.length > 0 && button({ class: "quiet", onclick: () => openSheet("Who strikes?", () => folded(rivals, pickRival)) }, "Someone else attacks"),
  ];
}
