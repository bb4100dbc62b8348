// Small parts that every view of the game uses, and the sheet that slides up over them.

import { $, button, element } from "./dom.js";
import { route } from "./play-link.js";

const CRITTERS = { name: "Critters", colour: "#4a3f35", icon: "critter" };

/** What is on the screen, and the way to send a tap. `play.js` fills it in. */
export const game = { view: null, send: null, redraw: null };

export const partyAt = (entrance) => game.view.parties.find((party) => party.entrance === entrance) ?? CRITTERS;

export const figureOf = (number) => game.view.figures.find((figure) => figure.number === number);

export const heading = (words) => element("h2", {}, words);

export const hint = (words) => (words ? element("span", { class: "hint" }, words) : null);

export const gold = (amount) => amount.toLocaleString("en-GB").replace("-", "−");

export function icon(name) {
  const node = element("span", { class: "icon", "aria-hidden": "true" });
  node.style.setProperty("--icon", `url("${route}/icons/${encodeURIComponent(name)}.svg")`);
  return node;
}

export function coloured(entrance, node) {
  node.style.setProperty("--party", partyAt(entrance).colour);
  return node;
}

export function pips({ left, wounds }) {
  const each = Array.from({ length: wounds }, (_, index) => element("i", { class: index < left ? "whole" : "" }));
  return element("span", { class: "pips", role: "img", "aria-label": `${left} of ${wounds} wounds left` }, each);
}

export const marks = (figure) => figure.marks.map((words) => element("span", { class: "mark" }, words));

/** A wide button, with a line of small print. */
export const choice = (attributes, label, small, picture, ...after) =>
  button({ class: "choice", ...attributes }, picture && icon(picture), element("span", { class: "words" }, element("b", {}, label), hint(small)), ...after);

export const figureChoice = (figure, attributes, small = figure.marks[0] ?? figure.numbers) =>
  coloured(figure.party, choice(attributes, figure.name, small, figure.icon, pips(figure)));

/** A button's handler that keeps `value` in or out of a list, in the order of the taps. */
export const toggling = (list, value) => ({
  "aria-pressed": String(list.includes(value)),
  onclick({ currentTarget }) {
    const at = list.indexOf(value);
    if (at < 0) list.push(value);
    else list.splice(at, 1);
    currentTarget.setAttribute("aria-pressed", at < 0);
  },
});

/** `content` is given a `send` that tells the host how old the sheet is, since the game may move on under it. */
export function openSheet(title, content) {
  const { seen } = game.view;
  const send = (tap) => {
    $("sheet").close();
    game.send(tap, seen);
  };
  const top = element("div", { class: "top" }, element("h2", { id: "sheet-title" }, title), button({ onclick: () => $("sheet").close() }, "Close"));
  $("sheet").replaceChildren(element("div", { class: "stack" }, top, content(send)));
  if (!$("sheet").open) $("sheet").showModal();
  $("sheet").scrollTop = 0;
}

export const confirming = (title, words, label, tap) =>
  openSheet(title, (send) => [element("p", {}, words), button({ class: "primary", onclick: () => send(tap) }, label)]);
