// A step with its rolls and what followed, and the question that one is waiting on.

import { button, capital, counted, element } from "./dom.js";
import { choice, coloured, confirming, figureChoice, figureOf, game, hint, icon, openSheet, partyAt, toggling } from "./play-parts.js";

const SUITS = { hearts: "♥\uFE0E", diamonds: "♦\uFE0E", clubs: "♣\uFE0E", spades: "♠\uFE0E" };

const dieName = ({ kind, sides, part_of }) => (kind === "die" ? part_of || `d${sides}` : kind === "pick" ? "at random" : kind);

function face({ kind, faces }, number) {
  const name = faces[number - 1] ?? String(number);
  if (kind !== "card") return element("span", { class: `face ${kind}` }, name);
  const [rank, suit] = name.split(" of ");
  return element("span", { class: `face card ${suit}`, role: "img", "aria-label": name }, Number(rank) || capital(rank)[0], SUITS[suit]);
}

function faces(roll, choose) {
  const each = Array.from({ length: roll.sides }, (_, index) => button({ onclick: () => choose(index + 1) }, face(roll, index + 1)));
  return element("div", { class: `faces ${roll.kind}` }, each);
}

const stepsAfter = ({ number }) => game.view.steps.filter((step) => step.number > number).length;

function rollButton(step, roll) {
  const later = stepsAfter(step);
  const warning = `What followed it is played again${later ? `, and ${counted(later, "later step")} undone` : ""}.`;
  const onclick = () =>
    openSheet(`Overrule: ${roll.purpose}`, (send) => [hint(warning), faces(roll, (number) => send({ do: "Overrule", step: step.number, ask: roll.ask, face: number }))]);
  const small = [dieName(roll) + (roll.plus ? ` + ${roll.plus}` : ""), roll.means, roll.given && "by hand"].filter(Boolean).join(" · ");
  return button({ class: "roll", title: "Overrule this roll", onclick }, face(roll, roll.face), element("span", { class: "words" }, roll.purpose, hint(small)));
}

export function undo(step) {
  const [tap, later] = [{ do: "Undo", step: step.number }, stepsAfter(step)];
  if (later) confirming(`Undo: ${step.title}`, `This also undoes ${counted(later, "later step")}.`, "Undo them", tap);
  else game.send(tap);
}

function toldOf(step) {
  const told = [];
  for (const part of step.told) {
    if (part.type === "line") told.push(element("p", { class: `line ${part.tone}` }, part.words));
    else if (told.at(-1)?.className === "rolls") told.at(-1).append(rollButton(step, part));
    else told.push(element("div", { class: "rolls" }, rollButton(step, part)));
  }
  return told;
}

export function stepCard(step, ...more) {
  const top = element("div", { class: "top" }, element("h3", {}, step.title), step.number > 0 && button({ onclick: () => undo(step) }, "Undo"));
  return coloured(step.party, element("article", { class: "card step" }, top, toldOf(step), ...more));
}

/** It keeps to a share of the screen, and shows how a long step ended. Between blows its height is fixed, so that no button moves. */
export function latestCard(step, fighting, mentions) {
  const card = element("article", { class: `card step latest ${fighting ? "pinned" : ""} ${fighting && step.targets === 1 ? "steady" : ""}` });
  const onclick = () => {
    card.classList.remove("cut", "pinned", "steady");
    card.classList.add("opened");
    scrollTo(0, 0);
  };
  const whole = button({ class: "show-all", onclick }, "Show all");
  card.append(element("h3", {}, step.title), element("div", { class: "told" }, element("div", {}, toldOf(step))), whole);
  if (mentions) card.append(mentions);
  return coloured(step.party, card);
}

/** Call it once the card is on the page. */
export function markIfCut() {
  const told = document.querySelector(".latest .told");
  told?.parentElement.classList.toggle("cut", told.scrollHeight > told.clientHeight + 2);
}

let picked = {}; // those ticked for a question, which outlast a redraw

export function askingCard({ step, about }) {
  const answer = (...chosen) => {
    picked = {};
    game.send({ do: "Answer", step, ask: about.ask, chosen });
  };
  const card = (title, ...rest) => element("section", { class: "card asking", id: "asking" }, element("h2", {}, title), ...rest);
  if (about.type === "roll") {
    const verb = { die: `Roll a d${about.sides}`, coin: "Flip a coin", card: "Draw a card", pick: "Pick at random" }[about.kind];
    return card(verb, element("p", {}, about.purpose), faces(about, answer), button({ onclick: () => game.send({ do: "RollTheRest", step }) }, "Roll the rest for me"));
  }
  const [title, ...more] = about.words.split("\n");
  if (!about.several) {
    const options = about.options.map(({ number, label, hint: small, party }) => coloured(party, choice({ onclick: () => answer(number) }, label, small)));
    return card(title, element("p", {}, more.join(" ")), element("div", { class: "grid" }, options));
  }
  const chosen = (picked[`${step} ${about.ask}`] ??= [...about.ticked]);
  const groups = [...new Set(about.options.map(({ party }) => party))].map((party) => {
    const numbers = about.options.filter((option) => option.party === party).map(({ number }) => number);
    const all = () => {
      chosen.push(...numbers.filter((number) => !chosen.includes(number)));
      game.redraw();
    };
    const options = about.options
      .filter((option) => option.party === party)
      .map(({ number }) => figureChoice(figureOf(number), toggling(chosen, number), ""));
    const everyone = button({ class: "choice", onclick: all }, "All of them");
    const summary = element("summary", {}, icon(partyAt(party).icon), partyAt(party).name);
    const open = !party || party === game.view.active || numbers.some((number) => chosen.includes(number));
    return coloured(party, element("details", { open }, summary, element("div", { class: "grid" }, options, everyone)));
  });
  const done = button({ class: "primary", onclick: () => answer(...chosen) });
  const count = () => (done.textContent = chosen.length ? `That is everyone (${chosen.length})` : "Nobody");
  const whole = card(title, groups, done);
  whole.addEventListener("click", count);
  count();
  return whole;
}
