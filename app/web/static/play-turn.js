// The main view: what just happened, and what can be tapped next.

import { button, element } from "./dom.js";
import { actors, groupButton, inAFight, isTheWayOut } from "./play-actors.js";
import { fightGrids, gridsOf, mentionRow } from "./play-grids.js";
import { route } from "./play-link.js";
import { goodieSheet } from "./play-parties.js";
import { choice, coloured, game, gold, heading, hint, icon, partyAt } from "./play-parts.js";
import { askingCard, latestCard, stepCard, undo } from "./play-steps.js";

const IN_THE_DOCK = ["turn", "game", "blows"];

export const callIn = (name) => game.view.calls.find((group) => group.name === name)?.offers[0];

/** What a hero carries and does not use would be sold, so it can still be handed on. */
function spares({ entrance }) {
  const heroes = game.view.figures.filter((figure) => figure.party === entrance && figure.holds);
  const offer = (hero, goodie) => choice({ onclick: () => goodieSheet(goodie, hero) }, `Hand on the ${goodie.name}`, `${hero.own_name} is not using it, so it would be sold`, "goodie");
  return heroes.flatMap((hero) => hero.goodies.filter((goodie) => !goodie.in_use).map((goodie) => offer(hero, goodie)));
}

function ending({ ended, parties }) {
  const ranked = [...parties].sort((a, b) => (b.entrance === ended.winner) - (a.entrance === ended.winner) || b.score - a.score);
  const card = (party) => {
    const top = element("div", { class: "top" }, element("h3", {}, icon(party.icon), party.name), element("b", { class: "score" }, gold(party.score)));
    const file = element("a", { class: "file", href: `${route}/parties/${party.entrance}.toml`, download: true }, `Save the file of ${party.name}`);
    const news = party.news ? [file, element("ul", {}, party.news.map((words) => element("li", {}, words)))] : [element("p", { class: "refusal" }, party.unrecorded)];
    return coloured(party.entrance, element("section", { class: "card party" }, top, spares(party), news));
  };
  return [heading("The reckoning"), ...ranked.map(card)];
}

export function turnView(mine) {
  const { view } = game;
  const latest = view.steps.find(({ number }) => number === view.asking?.step) ?? view.steps.at(-1);
  if (view.ended) return [...ending(view), stepCard(latest)];
  if (view.asking) return [stepCard(latest), askingCard(view.asking)];
  const groups = [...view.calls.filter(({ name }) => !IN_THE_DOCK.includes(name)), ...view.figures.flatMap(({ deeds }) => deeds.filter(isTheWayOut))];
  const calls = element("div", { class: "grid" }, groups.map(groupButton));
  const dying = view.figures.filter((figure) => figure.party === view.active && figure.status === "down");
  return [
    latestCard(latest, inAFight(), mentionRow(latest)),
    ...dying.map((hero) => element("p", { class: "dying" }, icon("mostly-dead"), `${hero.name}. ${hero.marks[0]}.`)),
    ...(inAFight() ? [...fightGrids(mine), heading("Besides fighting"), ...actors(), calls] : [calls, ...actors()]),
    ...gridsOf("rival", "folded"),
    view.alone && element("details", { class: "card" }, element("summary", {}, view.alone.title), view.alone.lines.map((words) => element("p", {}, words))),
  ];
}

/** The buttons that stay under the thumb. */
export function dock() {
  const [blows, turn] = [callIn("blows"), callIn("turn")];
  if (!turn) return [];
  const latest = game.view.steps.at(-1);
  const press = (call, attributes, small) => call && button({ ...attributes, onclick: () => game.send(call.tap) }, call.label, small);
  return [
    button({ class: "undo", disabled: !latest.number, onclick: () => undo(latest) }, "Undo"),
    press(blows, { class: "primary" }, element("small", {}, "once all have struck")),
    press(turn, { class: blows ? "" : "primary" }),
  ];
}

export function banner(mine) {
  const { ended, active, runner, round } = game.view;
  const party = partyAt(ended ? ended.winner : active);
  const title = ended ? (ended.winner ? `${party.name} wins` : "Nobody wins") : active === mine ? `Your turn, ${party.name}` : party.name;
  const small = ended ? ended.why : `Round ${round} · ${runner === mine || runner === active ? "You run" : `${partyAt(runner).name} runs`} the critters`;
  const purse = !ended && active > 0 && element("b", { class: "purse" }, icon("loot"), gold(party.gold));
  return [icon(party.icon), element("div", {}, element("h1", {}, title), element("p", {}, small)), purse];
}
