// The plan in the editor: what is drawn over it, and the pointer and keys that work on it.

import { $, capital, shape } from "./dom.js";
import { TOOLS, boxOf, cornersOf, dragging, handleAt, squareOf, thingAt } from "./edit-tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 5; // squares, with Shift
const ZOOMS = [1, 1.5, 2.25, 3.5];

const squares = (cells) => cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
const box = ([left, top, right, bottom], kind) => shape("rect", { class: kind, x: left, y: top, width: right - left, height: bottom - top });
const padlock = ([x, y]) => shape("path", { class: "padlock", "fill-rule": "evenodd", d: `M${x - 0.1} ${y + 0.2}h.1v-.12a.25 .25 0 0 1 .5 0v.12h.1v.5h-.7zm.22 0h.26v-.12a.13 .13 0 0 0 -.26 0z` });

export class Sheet {
  /** `editor` has `tool`, `choice`, `apply(operation)` and `choose(thing)`. */
  constructor(editor) {
    Object.assign(this, { editor, zoom: 0, cursor: null, drag: null, chosen: null });
    this.layers = Object.fromEntries(["table", "picture", "marks", "hand"].map((name) => [name, shape("g")]));
    const sheet = $("sheet");
    sheet.append(...Object.values(this.layers));
    sheet.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button || !this.plan) return this.letGo();
      // What is being typed counts first.
      sheet.focus({ preventScroll: true });
      sheet.classList.remove("by-keys");
      sheet.setPointerCapture(event.pointerId);
      this.press(this.pointOf(event));
      this.drag.pointer = [event.clientX, event.clientY];
    });
    sheet.addEventListener("pointermove", (event) => this.drag?.pointer && event.isPrimary && this.follow(event));
    sheet.addEventListener("pointerup", (event) => this.drag?.pointer && event.isPrimary && this.release(this.pointOf(event)));
    for (const name of ["pointercancel", "blur"]) sheet.addEventListener(name, () => this.letGo());
    sheet.addEventListener("keydown", (event) => this.plan && this.key(event) && event.preventDefault());
    $("zoom-in").addEventListener("click", () => this.zoomBy(1));
    $("zoom-out").addEventListener("click", () => this.zoomBy(-1));
  }

  show(plan) {
    const { board, width, height, report, moves } = (this.plan = plan);
    $("sheet").setAttribute("viewBox", `-1 -1 ${width + 2} ${height + 2}`);
    const lines = (count, line) => Array.from({ length: count - 1 }, (_, n) => line(n + 1)).join("");
    const grid = lines(width, (x) => `M${x} 0V${height}`) + lines(height, (y) => `M0 ${y}H${width}`);
    this.layers.table.replaceChildren(box([0, 0, width, height], "table"), shape("path", { class: "grid", d: grid }));
    this.showPicture(board);
    const locked = [...board.spaces, ...board.markers].filter((thing) => thing.locked);
    this.layers.marks.replaceChildren(
      ...locked.filter(({ id }) => id).map(({ cells }) => shape("path", { class: "held", d: squares(cells) })),
      ...locked.map(({ id, cells }) => padlock(id ? cells[cells.length >> 1] : cells[0])),
      ...moves.map(arrow),
      ...faultRings(report.problems),
    );
    this.cursor = (this.cursor ?? [width >> 1, height >> 1]).map((at, axis) => Math.min(at, [width, height][axis] - 1));
    this.showHand();
  }

  /** The old picture stays until the new one is ready, so that the plan does not blink. */
  showPicture({ svg, box: [x, y, width, height] }) {
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    const image = shape("image", { x, y, width, height, href });
    image.addEventListener("load", () => {
      while (image.previousSibling) {
        URL.revokeObjectURL(image.previousSibling.getAttribute("href"));
        image.previousSibling.remove();
      }
    });
    this.layers.picture.append(image);
  }

  showHand() {
    const { chosen, drag, cursor } = this;
    const parts = [];
    if (chosen?.ends) parts.push(shape("path", { class: "picked-line", d: `M${chosen.ends.join("L")}` }));
    else if (chosen) parts.push(shape("path", { class: "picked", d: squares(chosen.cells) }));
    if (chosen?.kind === "chamber") parts.push(...cornersOf(chosen).map(([cx, cy]) => shape("circle", { class: "handle", cx, cy, r: 0.33 })));
    if (drag?.thing) parts.push(box(dragging(drag).box, "ghost"));
    else if (drag?.tool === "passage") parts.push(shape("path", { class: "picked-line", d: `M${drag.from}L${drag.to}` }));
    else if (drag && drag.tool !== "move") parts.push(box(boxOf((TOOLS[drag.tool].drags ? [drag.from, drag.to] : [drag.to]).map(squareOf)), "ghost"));
    this.layers.hand.replaceChildren(...parts, box(boxOf([cursor]), "cursor"));
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform($("sheet").getScreenCTM().inverse());
    return [x, y];
  }

  press(point) {
    const { editor, chosen, plan: { board } } = this;
    this.drag = { tool: editor.tool, from: point, to: point };
    if (editor.tool === "move") {
      const handle = handleAt(board, chosen, point);
      Object.assign(this.drag, { handle, thing: handle >= 0 ? chosen : thingAt(board, point, { chosen }) });
      editor.choose(this.drag.thing);
    }
    this.showHand();
  }

  /** With the Move tool, a drag that starts on rock pans the plan. */
  follow(event) {
    const { drag } = this;
    if (drag.tool === "move" && !drag.thing) $("easel").scrollBy(drag.pointer[0] - event.clientX, drag.pointer[1] - event.clientY);
    Object.assign(drag, { to: this.pointOf(event), pointer: [event.clientX, event.clientY] });
    this.showHand();
  }

  release(to) {
    const { editor, plan: { board } } = this;
    const drag = { ...this.drag, to };
    this.letGo();
    const operation = drag.thing ? dragging(drag).operation : TOOLS[drag.tool].operation?.({ ...drag, board, choice: editor.choice });
    if (operation) editor.apply(operation);
    else if (drag.tool === "erase") editor.choose(thingAt(board, to));
    // On a phone the form is under the plan.
    if (!operation && drag.pointer && this.chosen) $("chosen-title").scrollIntoView({ block: "nearest" });
  }

  letGo() {
    this.drag = null;
    if (this.plan) this.showHand();
  }

  /** Whether the key was one of the plan's. */
  key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return false;
    const middle = () => this.cursor.map((at) => at + 0.5);
    if (key in ARROWS) {
      const sides = [this.plan.width, this.plan.height];
      this.cursor = this.cursor.map((at, axis) => Math.min(Math.max(at + ARROWS[key][axis] * (shiftKey ? STRIDE : 1), 0), sides[axis] - 1));
      if (this.drag) this.drag.to = middle();
      const here = thingAt(this.plan.board, middle(), { litter: true });
      $("status").textContent = `${capital(here?.title ?? "rock")}, column ${this.cursor[0]}, row ${this.cursor[1]}`;
    } else if (key === "Enter" || key === " ") {
      const held = this.drag;
      if (!held) this.press(middle());
      if (held || !TOOLS[this.drag.tool].drags || (this.drag.tool === "move" && !this.drag.thing)) this.release(middle());
    } else if (key === "Escape") {
      if (this.drag) this.letGo();
      else this.editor.choose(null);
    } else return false;
    $("sheet").classList.add("by-keys");
    this.showHand();
    if (this.zoom) this.layers.hand.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  zoomBy(step) {
    const easel = $("easel");
    const shares = [(easel.scrollLeft + easel.clientWidth / 2) / easel.scrollWidth, (easel.scrollTop + easel.clientHeight / 2) / easel.scrollHeight];
    this.zoom = Math.min(Math.max(this.zoom + step, 0), ZOOMS.length - 1);
    $("sheet").style.setProperty("--zoom", ZOOMS[this.zoom]);
    easel.scrollTo(shares[0] * easel.scrollWidth - easel.clientWidth / 2, shares[1] * easel.scrollHeight - easel.clientHeight / 2);
  }
}

/** From where something was to a ring round where it is. */
function arrow({ start, end }) {
  const [[x, y], [cx, cy]] = [start, end].map((cell) => cell.map((at) => at + 0.5));
  const share = Math.max(0, 1 - 0.75 / Math.hypot(cx - x, cy - y));
  const line = shape("path", { d: `M${x} ${y}l${(cx - x) * share} ${(cy - y) * share}` });
  return shape("g", { class: "moved" }, shape("circle", { cx: x, cy: y, r: 0.12 }), line, shape("circle", { cx, cy, r: 0.75 }));
}

/** A ring on each square with a fault, and the numbers that those faults have in the list. */
function faultRings(problems) {
  const numbers = new Map();
  for (const [n, { place }] of problems.entries()) {
    const at = place && `${place.x + 0.5} ${place.y + 0.5}`;
    if (at) numbers.set(at, [...(numbers.get(at) ?? []), n + 1]);
  }
  return [...numbers].map(([at, listed]) =>
    shape("g", { class: "fault", transform: `translate(${at})` }, shape("circle", { r: 1 }), shape("text", { transform: "translate(.9 -.8) scale(.1)" }, listed.join(", "))),
  );
}
