// Drawing a game on its board. Lengths are in squares. The server's drawings are shown as images, in which nothing can run.

import { capital, counted, shape } from "./dom.js";

const NO_PARTY = "#4a4038";

const source = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const points = (cells) => cells.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ");
const at = ([x, y]) => `translate(${x + 0.5} ${y + 0.5})`;

export const colourOf = (board, party) => (party ? board.colours[(party - 1) % board.colours.length] : NO_PARTY);

export function boardPicture({ svg, box, ground }, label, ...layers) {
  const [x, y, width, height] = box;
  const plan = shape("image", { href: source(svg), x, y, width, height, class: "floor" });
  return shape("svg", { viewBox: box.join(" "), role: "img", "aria-label": label }, shape("rect", { x, y, width, height, fill: ground }), plan, ...layers);
}

export function tokenShape({ kind, cell: [x, y], svg }) {
  const size = kind === "objective" ? 1.4 : 1;
  return shape("image", { class: `token ${kind}`, href: source(svg), x: x + 0.5 - size / 2, y: y + 0.5 - size / 2, width: size, height: size });
}

function doorShape({ kind, ends: [[x1, y1], [x2, y2]] }, board) {
  const line = (attributes) => shape("line", { x1, y1, x2, y2, ...attributes });
  return shape("g", { class: `shut ${kind}` }, line({}), kind === "door" && line({ class: "leaf", stroke: board.wood }));
}

const pitShape = ({ cells, water }) => shape("path", { class: water ? "pit water" : "pit", d: cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });

function markShape({ kind, party, cells }, board) {
  if (kind === "trail") return shape("polyline", { class: kind, points: points(cells), stroke: colourOf(board, party) });
  if (kind === "death") return shape("path", { class: kind, d: "M-.25-.25l.5.5m0-.5l-.5.5", transform: at(cells[0]) });
  return shape("g", { class: kind }, shape("polyline", { points: points(cells) }), shape("circle", { r: 0.58, transform: at(cells[1]) }));
}

const flagShape = () => shape("path", { class: "flag", d: "M0 .4V-.6L.72-.33L0-.06" });

function figureShape({ number, name, kind, party, cell, facing, left, status }, table, board) {
  const [colour, down] = [colourOf(board, party), status === "down"];
  const title = `${name}${party ? `, ${kind} of party ${party}` : ""}: ${down ? "mostly dead" : `${counted(left, "wound")} left`}`;
  const body = party ? shape("circle", { class: "body", r: 0.42, fill: colour }) : shape("path", { class: "body", d: "M0-.52L.52 0L0 .52L-.52 0z" });
  return shape(
    "g",
    { class: `figure ${party ? "hero" : "critter"} ${status}`, transform: at(cell), "data-figure": number },
    shape("title", {}, title),
    !down && shape("path", { class: "nose", d: "M-.24-.34L0-.68L.24-.34z", fill: colour, transform: `rotate(${90 * facing})` }),
    body,
    // Browsers round very small type, so it is set large and scaled down.
    shape("text", { y: 7, transform: "scale(.03)" }, capital(kind.replace(/^The /, ""))[0]),
    down && shape("path", { class: "cross", d: "M-.36-.36l.72.72m0-.72l-.72.72" }),
    table.flag?.bearer === number && shape("g", { transform: "translate(.36 -.5)" }, flagShape()),
  );
}

/** All that lies on the plan, from the lowest up. */
export function pieces(table, board) {
  const bears = ({ number }) => number === table.flag?.bearer;
  const figures = [...table.figures.values()].filter(({ status }) => ["standing", "down"].includes(status));
  return [
    ...table.pits.map(pitShape),
    ...table.doors.map((door) => doorShape(door, board)),
    ...table.tokens.map(tokenShape),
    ...table.marks.map((mark) => markShape(mark, board)),
    ...figures.sort((a, b) => bears(a) - bears(b)).map((figure) => figureShape(figure, table, board)),
    ...(table.flag?.bearer === null ? [shape("g", { transform: `${at(table.flag.cell)} scale(1.4) translate(-.2 0)` }, flagShape())] : []),
  ];
}

/** Walk a figure, which is already drawn at the end of its path, along it. */
export function walk(layer, number, cells, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const steps = cells.map(([x, y]) => ({ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }));
  layer.querySelector(`[data-figure="${number}"]`)?.animate(steps, duration);
}
