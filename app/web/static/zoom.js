// Zooming and panning the map, by wheel, drag, pinch, button and key.

import { $ } from "./dom.js";

const STEP = 1.5;
const CLOSEST = 8; // times the fitted size
const MARGIN = 8; // pixels
const NUDGE = 60;
const DRAG = 5; // pixels of travel, after which a press is no click
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Zoom {
  /** `buttons` is how the ids of its three buttons begin. */
  constructor(viewport, plan, buttons = "zoom") {
    // x and y are how far the plan's middle lies from the viewport's.
    Object.assign(this, { viewport, plan, width: 1, height: 1, zoom: 1, x: 0, y: 0 });
    new ResizeObserver(() => this.place()).observe(viewport);
    $(`${buttons}-in`).addEventListener("click", () => this.by(STEP));
    $(`${buttons}-out`).addEventListener("click", () => this.by(1 / STEP));
    $(`${buttons}-fit`).addEventListener("click", () => this.fit());
    viewport.addEventListener("dblclick", (event) => this.by(STEP, event));
    viewport.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    viewport.addEventListener("keydown", (event) => this.key(event));
    this.followPointers();
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    this.place();
  }

  fit() {
    this.by(1 / CLOSEST);
  }

  /** Zoom about a point of the screen, or else the middle. */
  by(factor, point) {
    const box = this.viewport.getBoundingClientRect();
    const x = point ? point.clientX - box.left - box.width / 2 : 0;
    const y = point ? point.clientY - box.top - box.height / 2 : 0;
    const zoom = clamp(this.zoom * factor, 1, CLOSEST);
    const grown = zoom / this.zoom;
    Object.assign(this, { zoom, x: x + (this.x - x) * grown, y: y + (this.y - y) * grown });
    this.place();
  }

  /** Bring a point to the middle, unless it is well within view. It is given in shares of the plan's sides. */
  follow(across, down) {
    const [x, y] = [(0.5 - across) * this.plan.offsetWidth, (0.5 - down) * this.plan.offsetHeight];
    const near = Math.abs(x - this.x) < this.viewport.clientWidth / 3 && Math.abs(y - this.y) < this.viewport.clientHeight / 3;
    if (!near) this.pan(x - this.x, y - this.y);
  }

  pan(across, down) {
    this.x += across;
    this.y += down;
    this.place();
  }

  place() {
    const [across, down] = [this.viewport.clientWidth, this.viewport.clientHeight];
    const scale = this.zoom * Math.min((across - 2 * MARGIN) / this.width, (down - 2 * MARGIN) / this.height);
    const [width, height] = [this.width * scale, this.height * scale];
    const [slackX, slackY] = [width - across, height - down].map((over) => Math.max(0, over / 2 + MARGIN));
    [this.x, this.y] = [clamp(this.x, -slackX, slackX), clamp(this.y, -slackY, slackY)];
    const box = { width, height, left: (across - width) / 2 + this.x, top: (down - height) / 2 + this.y };
    for (const [side, pixels] of Object.entries(box)) this.plan.style[side] = `${pixels}px`;
    this.viewport.classList.toggle("zoomed", this.zoom > 1);
  }

  /** The wheel scrolls the page for as long as the whole map shows and there is page to scroll to. */
  wheel(event) {
    if (this.zoom === 1 && !event.ctrlKey && (event.deltaY > 0 || scrollY > 0)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.by(Math.exp(clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.4, 0.4)), event);
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS && this.zoom > 1) this.pan(...ARROWS[event.key].map((way) => way * NUDGE));
    else if (["+", "="].includes(event.key)) this.by(STEP);
    else if (event.key === "-") this.by(1 / STEP);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  followPointers() {
    const [{ viewport }, down] = [this, new Map()];
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    let travel = 0;
    viewport.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      down.set(event.pointerId, event);
      travel = 0;
    });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => down.delete(event.pointerId));
    viewport.addEventListener("pointermove", (event) => {
      const last = down.get(event.pointerId);
      if (!last) return;
      const other = [...down.values()].find((each) => each !== last);
      down.set(event.pointerId, event);
      if ((travel += apart(event, last)) > DRAG) viewport.setPointerCapture(event.pointerId);
      if (other) this.by(apart(event, other) / Math.max(1, apart(last, other)), other);
      else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    });
  }
}
