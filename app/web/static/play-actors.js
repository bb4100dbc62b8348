// The figures that can act in this turn, which of them is next, and that one's buttons.

import { button, capital, element } from "./dom.js";
import { kept } from "./play-link.js";
import { figureSheet } from "./play-parties.js";
import { choice, coloured, figureChoice, figureOf, game, hint, icon, marks, openSheet, partyAt, pips, toggling } from "./play-parts.js";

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

/** `passing` lets the choice move on to the next figure, once this one has no attack left. */
const remember = ({ number }, passing) => kept.set("actor", { turn: thisTurn(), number, passing });

function choose(figure) {
  remember(figure, false);
  game.redraw();
}

/** Outside a fight the thief acts. In one, a phone goes round the figures that its player runs. */
function actorOf(mine) {
  const { figures, active, runner } = game.view;
  const chosen = kept.get("actor");
  const last = chosen?.turn === thisTurn() && figures.find((figure) => figure.number === chosen.number && onTheTable(figure));
  if (last && (!chosen.passing || last.due)) return last;
  const able = figures.filter((figure) => figure.turn_of === active && figure.status === "standing");
  if (!inAFight()) return (last?.party === active && last) || (able.find(({ opens }) => opens) ?? able[0]);
  const due = figures.filter((figure) => figure.due && (!mine || (figure.party || runner) === mine));
  const strikingBack = due.find((figure) => figure.turn_of !== active);
  return strikingBack ?? due.find(({ number }) => !last || number > last.number) ?? due[0] ?? (last || able[0]);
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

function attack(send, figure, power, targets, more = {}) {
  remember(figure, true);
  send({ do: "Attack", figure: figure.number, power: power.name, targets, ...more });
}

function aim(figure, power) {
  openSheet(`${figure.name}: ${power.name}`, (send) => {
    const [targets, past, free] = [[], [], element("input", { type: "checkbox" })];
    const strike = (at) => attack(send, figure, power, at, { past, free: free.checked });
    const others = game.view.figures.filter((other) => other.status === "standing" && other !== figure);
    const inTheWay = element(
      "details",
      {},
      element("summary", {}, "Shooting past anyone?"),
      element("div", { class: "stack" }, hint("Tick them first, from the nearest."), folded(others, (other) => figureChoice(other, toggling(past, other.number), ""))),
    );
    const draw = (target) => figureChoice(target, power.several ? toggling(targets, target.number) : { onclick: () => strike([target.number]) });
    return [
      hint(`${power.hint}. ${power.several ? "Tick everyone that it catches." : "Tap the target."}`),
      power.kind === "melee" && element("label", { class: "tick" }, free, "A free attack, which lands at once"),
      power.kind === "shot" && inTheWay,
      power.kind === "shot" && element("h3", {}, "The target"),
      ...folded(power.targets.map(figureOf), draw),
      power.several && button({ class: "primary", onclick: () => targets.length && strike(targets) }, "Roll it"),
    ];
  });
}

const usable = (figure) => figure.powers.filter(({ targets }) => targets.length);
const isFighting = (actor) => inAFight() || actor.turn_of !== game.view.active;
const powerKey = (figure) => `${figure.turn_of === game.view.active ? "attack" : "blow back"} of ${figure.number}`;

/** The attack that was last chosen for this figure, or else its usual one. */
function powerOf(figure) {
  const powers = usable(figure);
  return powers.find(({ name }) => name === kept.get(powerKey(figure))) ?? powers.find(({ usual }) => usual) ?? powers[0];
}

function attacks(actor) {
  const [powers, power] = [usable(actor), powerOf(actor)];
  if (!power) return [];
  const option = (each) => {
    const onclick = () => {
      kept.set(powerKey(actor), each.name);
      game.redraw();
    };
    return choice({ "aria-pressed": String(each === power), onclick }, capital(each.name), "", each.icon);
  };
  const other = { melee: "Another target, or a free attack", shot: "Another target, or past others" }[power.kind] ?? "Another target";
  return [
    powers.length > 1 && element("div", { class: "powers" }, powers.map(option)),
    choice({ onclick: () => aim(actor, power) }, power.several ? "Tick those that it catches" : other, `${capital(power.name)}: ${power.hint}`, power.icon),
    actor.deeds.length > 0 && element("hr"),
  ];
}

/** A button for each likely target of whoever is next, to stay under the thumb. */
export function targetRow(mine) {
  const actor = actorOf(mine);
  const power = actor && isFighting(actor) && powerOf(actor);
  if (!power?.likely?.length) return null;
  const aimed = (targets, label) => {
    const attributes = { class: "aimed", "aria-label": `${capital(power.name)} at ${label}`, onclick: () => attack(game.send, actor, power, targets) };
    return coloured(figureOf(targets[0]).party, button(attributes, label));
  };
  const one = (number) => aimed([number], figureOf(number).own_name);
  const likely = power.several && power.likely.length > 1 ? aimed(power.likely, `All ${power.likely.length} foes`) : power.likely.map(one);
  const who = element("p", {}, icon(power.icon), element("b", {}, actor.own_name), ` · ${capital(power.name)} at`);
  return coloured(actor.party, element("div", { id: "aim" }, who, element("div", { class: "targets" }, likely)));
}

/** Until there is a fight, attacks share one button. Only a blow for the flag has its own. */
function firstAttacks(actor, powers) {
  const list = () => powers.map((power) => choice({ onclick: () => aim(actor, power) }, capital(power.name), power.hint, power.icon));
  const blow = powers.find(({ kind }) => kind === "melee");
  const forTheFlag = (number) => choice({ onclick: () => attack(game.send, actor, blow, [number]) }, `Strike at ${figureOf(number).name}`, "Has the flag", blow.icon);
  return powers.length ? [choice({ onclick: () => openSheet(`${actor.name} attacks`, list) }, "Attack or cast", "", "mdi:sword"), ...(blow?.likely ?? []).map(forTheFlag)] : [];
}

export function actors(mine) {
  const { figures, active } = game.view;
  const actor = actorOf(mine);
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
  const fighting = isFighting(actor);
  const deeds = actor.deeds.filter((group) => !isTheWayOut(group)).map(groupButton);
  if (!fighting) deeds.splice(-1, 0, ...firstAttacks(actor, usable(actor)));
  const about = button(
    { class: "about", onclick: () => figureSheet(actor) },
    element("b", {}, actor.name), " ", hint(actor.numbers), " ", marks(actor), actor.traits.length > 0 && hint(actor.traits.join(" ")),
  );
  return [
    ...sides.map(row),
    coloured(actor.party, element("section", { class: "card actor" }, about, fighting && attacks(actor), element("div", { class: "grid" }, deeds))),
    rivals.length > 0 && button({ class: "quiet", onclick: () => openSheet("Who strikes?", () => folded(rivals, pickRival)) }, "Someone else attacks"),
  ];
}
