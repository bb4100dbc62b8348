// The main view: what just happened, and what can be tapped next.

import { button, capital, element } from "./dom.js";
import { route } from "./play-link.js";
import { figureSheet } from "./play-parties.js";
import { choice, coloured, figureChoice, figureOf, game, gold, heading, hint, icon, marks, openSheet, partyAt, pips, toggling } from "./play-parts.js";
import { askingCard, stepCard } from "./play-steps.js";

const IN_THE_DOCK = ["turn", "game", "blows"];
let chosen = {}; // the figure that acts next, with the turn in which it was chosen

export const callIn = (name) => game.view.calls.find((group) => group.name === name)?.offers[0];

const inAFight = () => game.view.figures.some(({ party, turn_of }) => !party && turn_of === game.view.active);

function groupButton({ name, icon: picture, offers }) {
  const [only] = offers;
  if (offers.length === 1) return choice({ onclick: () => game.send(only.tap) }, only.label, only.hint, picture);
  const list = (send) => offers.map(({ label, hint: small, tap }) => choice({ onclick: () => send(tap) }, label, small));
  return choice({ onclick: () => openSheet(name, list) }, name, "", picture);
}

/** Those who are in this turn's fight, and the rest folded away. */
function folded(figures, draw) {
  const near = figures.filter((figure) => figure.turn_of === game.view.active);
  const far = figures.filter((figure) => !near.includes(figure));
  const rest = element("details", { open: !near.length }, element("summary", {}, "Other parties and critters"), element("div", { class: "stack" }, far.map(draw)));
  return [...near.map(draw), far.length > 0 && rest];
}

function aim(figure, power) {
  openSheet(`${figure.name}: ${power.name}`, (send) => {
    const [targets, past, free] = [[], [], element("input", { type: "checkbox" })];
    const attack = (at) => send({ do: "Attack", figure: figure.number, power: power.name, targets: at, past, free: free.checked });
    const others = game.view.figures.filter((other) => other.status === "standing" && other !== figure);
    const inTheWay = element(
      "details",
      {},
      element("summary", {}, "Shooting past anyone?"),
      element("div", { class: "stack" }, hint("Tick them first, from the nearest."), folded(others, (other) => figureChoice(other, toggling(past, other.number), ""))),
    );
    const draw = (target) => figureChoice(target, power.several ? toggling(targets, target.number) : { onclick: () => attack([target.number]) });
    return [
      hint(`${power.hint}. ${power.several ? "Tick everyone that it catches." : "Tap the target."}`),
      power.kind === "melee" && element("label", { class: "tick" }, free, "A free attack, which lands at once"),
      power.kind === "shot" && inTheWay,
      power.kind === "shot" && element("h3", {}, "The target"),
      ...folded(power.targets.map(figureOf), draw),
      power.several && button({ class: "primary", onclick: () => targets.length && attack(targets) }, "Roll it"),
    ];
  });
}

function actors() {
  const { figures, active, round } = game.view;
  const turn = `${round} ${active}`;
  const here = figures.filter((figure) => figure.turn_of === active && ["standing", "down"].includes(figure.status));
  const able = here.filter((figure) => figure.status === "standing");
  const picked = chosen.turn === turn && figureOf(chosen.number);
  const actor = picked && ["standing", "down"].includes(picked.status) ? picked : (able.find((figure) => figure.opens) ?? able[0]);
  if (!actor) return [];
  const choose = ({ number }) => {
    chosen = { turn, number };
    game.redraw();
  };
  const chip = (figure) => {
    const attributes = { class: `chip ${figure.left ? "" : "fallen"} ${figure.acted ? "acted" : ""}`, "aria-pressed": String(figure === actor), onclick: () => choose(figure) };
    return coloured(figure.party, button(attributes, icon(figure.icon), element("b", {}, figure.name), pips(figure)));
  };
  const row = (members) => members.length > 0 && element("div", { class: "chips" }, members.map(chip));
  const rivals = figures.filter((figure) => figure.turn_of !== active && figure.status === "standing");
  const pickRival = (figure) => figureChoice(figure, { onclick: ({ target }) => (target.closest("dialog").close(), choose(figure)) });
  // Until there is a fight, attacks share one button.
  const fighting = inAFight() || actor.turn_of !== active;
  const powers = actor.powers.filter(({ targets }) => targets.length);
  const powerButtons = () => powers.map((power) => choice({ onclick: () => aim(actor, power) }, capital(power.name), power.hint, power.icon));
  const attacks = fighting ? powerButtons() : powers.length ? [choice({ onclick: () => openSheet(`${actor.name} attacks`, powerButtons) }, "Attack or cast", "", "mdi:sword")] : [];
  const deeds = actor.deeds.map(groupButton);
  const about = button(
    { class: "about", onclick: () => figureSheet(actor) },
    element("b", {}, actor.name), " ", hint(actor.numbers), marks(actor), actor.traits.length > 0 && hint(actor.traits.join(" ")),
  );
  return [
    row(here.filter((figure) => figure.party)),
    row(here.filter((figure) => !figure.party)),
    coloured(actor.party, element("section", { class: "card actor" }, about, element("div", { class: "grid" }, fighting ? [...attacks, ...deeds] : [...deeds, ...attacks]))),
    rivals.length > 0 && button({ class: "quiet", onclick: () => openSheet("Who strikes?", () => rivals.map(pickRival)) }, "A rival strikes back, or attacks for free"),
  ];
}

function ending({ ended, parties }) {
  const ranked = [...parties].sort((a, b) => (b.entrance === ended.winner) - (a.entrance === ended.winner) || b.score - a.score);
  const card = (party) => {
    const top = element("div", { class: "top" }, element("h3", {}, icon(party.icon), party.name), element("b", { class: "score" }, gold(party.score)));
    const file = element("a", { class: "file", href: `${route}/parties/${party.entrance}.toml`, download: true }, `Save the file of ${party.name}`);
    const news = party.news ? [file, element("ul", {}, party.news.map((words) => element("li", {}, words)))] : [element("p", { class: "refusal" }, party.unrecorded)];
    return coloured(party.entrance, element("section", { class: "card party" }, top, news));
  };
  return [heading("The reckoning"), ...ranked.map(card)];
}

export function turnView() {
  const { view } = game;
  const latest = view.steps.find(({ number }) => number === view.asking?.step) ?? view.steps.at(-1);
  if (view.ended) return [...ending(view), stepCard(latest)];
  if (view.asking) return [stepCard(latest), askingCard(view.asking)];
  const calls = element("div", { class: "grid" }, view.calls.filter(({ name }) => !IN_THE_DOCK.includes(name)).map(groupButton));
  const dying = view.figures.filter((figure) => figure.party === view.active && figure.status === "down");
  return [
    stepCard(latest),
    ...dying.map((hero) => element("p", { class: "dying" }, icon("mostly-dead"), `${hero.name}. ${hero.marks[0]}.`)),
    ...(inAFight() ? [...actors(), calls] : [calls, ...actors()]),
    view.alone && element("details", { class: "card" }, element("summary", {}, view.alone.title), view.alone.lines.map((words) => element("p", {}, words))),
  ];
}

/** The buttons that stay under the thumb. */
export function dock() {
  const [blows, turn] = [callIn("blows"), callIn("turn")];
  const press = (call, attributes) => call && button({ ...attributes, onclick: () => game.send(call.tap) }, call.label);
  const words = blows && hint("Blows land together: the beaten may still strike.");
  return [words, press(blows, { class: "primary" }), press(turn, { class: blows ? "" : "primary" })];
}

export function banner(mine) {
  const { ended, active, runner, round } = game.view;
  const party = partyAt(ended ? ended.winner : active);
  const title = ended ? (ended.winner ? `${party.name} wins` : "Nobody wins") : active === mine ? `Your turn, ${party.name}` : party.name;
  const small = ended ? ended.why : `Round ${round} · ${runner === mine || runner === active ? "You run" : `${partyAt(runner).name} runs`} the critters`;
  const purse = !ended && active > 0 && element("b", { class: "purse" }, icon("loot"), gold(party.gold));
  return [icon(party.icon), element("div", {}, element("h1", {}, title), element("p", {}, small)), purse];
}
