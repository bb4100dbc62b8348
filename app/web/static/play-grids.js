// The attacks of a fight, a tap each, and the taps that say afterwards who stood where.

import { button, capital, element } from "./dom.js";
import { aim } from "./play-actors.js";
import { coloured, figureOf, game, hint, icon, openSheet, pips } from "./play-parts.js";

const unfolded = new Set(); // by title, to outlast a redraw

function cell({ figure: number, label, tap, short, note, state }, name, send = game.send) {
  const figure = figureOf(number);
  const attributes = {
    class: `cell ${state ?? ""}`,
    "aria-label": name,
    "aria-pressed": tap?.do !== "Attack" && String(state === "counted"),
    disabled: !tap,
    onclick: () => send(tap),
  };
  const picture = icon(figure.has_flag && !note ? "flag" : figure.icon);
  const words = [element("b", { class: "long" }, label), element("b", { class: "short" }, short ?? label)];
  return coloured(figure.party, button(attributes, element("span", {}, picture, words, note ? element("small", {}, note) : pips(figure))));
}

function row({ figure: number, label, power: name, note, done, free, cells }) {
  const figure = figureOf(number);
  const power = figure.powers.find((each) => each.name === name);
  const deed = free ? "Free attack" : capital(name);
  const words = element("span", { class: "words" }, element("b", {}, label), hint([done && figure.acted && "✓", deed, note && `· ${note}`].filter(Boolean).join(" ")));
  const who = button({ class: "who", "aria-label": `${label}: ${deed}, choose from every target`, onclick: () => aim(figure, power, free) }, icon(figure.icon), words);
  const targets = element("div", { class: "cells" }, cells.map((each) => cell(each, `${label}: ${deed} at ${each.label}`)));
  return coloured(figure.party, element("div", { class: `attack ${done ? "done" : ""}` }, who, targets));
}

function grid({ title, rank, rows }) {
  if (rank !== "folded") {
    const section = element("section", { class: `attacks ${rank}` }, element("h3", {}, title), rows.map(row));
    section.style.setProperty("--rows", rows.length);
    return section;
  }
  // Six parties have hundreds of these, so they are drawn only when they are wanted.
  const body = element("div", { class: "attacks" }, unfolded.has(title) ? rows.map(row) : []);
  const ontoggle = ({ target }) => {
    unfolded[target.open ? "add" : "delete"](title);
    if (!body.hasChildNodes()) body.append(...rows.map(row));
  };
  return element("details", { open: unfolded.has(title), ontoggle }, element("summary", {}, title), body);
}

export const gridsOf = (...ranks) => game.view.grids.filter(({ rank }) => ranks.includes(rank)).map(grid);

/** A phone that belongs to a party starts with the figures that its player runs. */
export function fightGrids(mine) {
  const ranked = (wanted) => game.view.grids.filter(({ rank }) => rank === wanted).sort((a, b) => (b.player === mine) - (a.player === mine));
  return [...ranked("usual"), ...ranked("other")].map(grid);
}

export function mentionRow({ mentions }) {
  if (!mentions) return null;
  const cells = (list, send) => list.map((each) => cell(each, each.label, send));
  const everyone = (send) => element("div", { class: "cells" }, cells(mentions.others, send));
  const others = mentions.others.length > 0 && button({ class: "cell", onclick: () => openSheet(mentions.words, everyone) }, element("span", {}, element("b", {}, "Others")));
  return element("div", { class: "mentions", role: "group", "aria-label": mentions.words }, element("p", {}, mentions.words), element("div", { class: "cells" }, cells(mentions.cells), others));
}
