// A playtest's report, set out to be read.

import { boardPicture, tokenShape } from "./board.js";
import { element, shape } from "./dom.js";

const HEAT = { walks: "Where parties walk", fights: "Where blows fall", deaths: "Where heroes fall" };
const HOTTEST = 0.98; // the rank from which a square has the largest spot, so that one doorway cannot dwarf the rest

const percent = (share) => `${Math.round(100 * share)}%`;
const hint = (words) => element("p", { class: "hint" }, words);
const part = (title, ...children) => element("div", { class: "part" }, element("h3", {}, title), ...children);

/** `heat` is what stands under the heading of the heat maps, if there are any. */
export function findings(report, heat) {
  const { words, minutes, rounds } = report;
  const [, lead, rest] = words.verdict.match(/^([^:]*:)?(.*)$/s);
  const fact = (title, figure, note) => element("div", {}, element("dt", {}, title), element("dd", {}, element("b", {}, figure), element("span", {}, note)));
  const undecided = report.undecided >= 0.005 ? ` Nobody won ${percent(report.undecided)} of games.` : "";
  const alone = report.seats.length === 1;
  const widest = Math.max(...[...report.entrances, ...report.seats].map(({ wins, margin }) => wins + margin));
  const bars = (name, shares) => shareBars(name, shares, (1 - report.undecided) / shares.length, widest);
  return [
    element("p", { class: `finding ${report.verdict}` }, element("b", {}, lead ?? ""), rest),
    element(
      "dl",
      { class: "facts" },
      fact("Estimated length", `${minutes.median} min`, `8 in 10 take ${minutes.low} to ${minutes.high}`),
      fact("Rounds", rounds.median, `8 in 10 take ${rounds.low} to ${rounds.high}`),
      fact("Simulated games", report.games.toLocaleString("en"), "played by bots"),
    ),
    element("div", { class: "pair" }, part("Wins by entrance", bars("Entrance", report.entrances)), ...(alone ? [] : [part("Wins by seat", bars("Seat", report.seats))])),
    hint(`Whiskers are 95% margins, and the dashed line is an even share.${alone ? "" : ` Seat 1 plays first.${undecided}`}`),
    ...(report.candidates.length ? [part("First to each site", siteTable(report))] : []),
    part("The action", element("p", {}, words.action), element("p", {}, words.room)),
    ...(heat ? [part("Heat map", hint("A larger spot means more often."), ...heat)] : []),
    ...(report.not_played.length ? [part("Not played", element("ul", {}, report.not_played.map((line) => element("li", {}, line))))] : []),
    hint(words.method),
  ];
}

function shareBars(name, shares, even, widest) {
  const at = (share) => `${(97 * Math.max(0, share)) / widest}%`;
  const row = ({ number, wins, margin }) => {
    const line = (attributes, from, to, y1, y2) => shape("line", { ...attributes, x1: at(from), x2: at(to), y1, y2 });
    const bar = shape(
      "svg",
      { "aria-hidden": "true" },
      shape("rect", { y: 4, width: at(wins), height: 16, rx: 2 }),
      line({ class: "even" }, even, even, 0, 24),
      line({}, wins - margin, wins + margin, 12, 12),
      [wins - margin, wins + margin].map((end) => line({}, end, end, 8, 16)),
    );
    const figure = [element("b", {}, percent(wins)), ` ±${Math.round(100 * margin)}`];
    return element("li", {}, element("span", {}, `${name} ${number}`), bar, element("span", {}, figure));
  };
  return element("ul", { class: "bars" }, shares.map(row));
}

function siteTable({ entrances, candidates }) {
  const heads = ["From entrance", ...entrances.map(({ number }) => number), "Games"];
  const row = ({ number, games, first }) => {
    const cells = [...entrances.map((entrance) => (games ? percent(first[entrance.number]) : "–")), games];
    return element("tr", {}, element("th", { scope: "row" }, `Site ${number}`), cells.map((cell) => element("td", {}, cell)));
  };
  const head = element("thead", {}, element("tr", {}, heads.map((each) => element("th", { scope: "col" }, each))));
  const table = element("table", {}, head, element("tbody", {}, candidates.map(row)));
  return element("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "First to each site" }, table);
}

/** The stairs are the hottest squares of all, so their numbers go over the spots. */
function entranceBadge({ number, cells }) {
  const [x, y] = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length);
  const digit = shape("text", { y: 7, transform: "scale(.1)" }, number);
  return shape("g", { class: "badge", transform: `translate(${x} ${y})` }, shape("circle", { r: 1.3 }), digit);
}

export function heatMaps(heat, board) {
  return Object.entries(HEAT).map(([layer, title]) => {
    const ranked = heat[layer].map(([, count]) => count).sort((a, b) => a - b);
    const most = ranked[Math.floor(HOTTEST * (ranked.length - 1))];
    const spots = heat[layer].map(([[x, y], count]) => shape("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.55 * Math.sqrt(Math.min(1, count / most)) }));
    const sites = board.tokens.filter(({ kind }) => kind === "objective").map(tokenShape);
    const map = boardPicture(board, title, shape("g", { class: layer }, spots), sites, board.entrances.map(entranceBadge));
    return element("figure", {}, element("figcaption", {}, title), map);
  });
}
